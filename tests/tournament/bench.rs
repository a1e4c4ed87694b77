//! The form of `bench`'s figures. Their size is no business of a test.

use crate::common::{Sandbox, assert_has, number};

const HEADER: &str = "date,version,cpu,simd,threads,benchmark,rounds_per_second";

#[test]
fn figures_are_appended_under_one_header_with_the_keys_of_the_json() {
    let sandbox = Sandbox::new();
    let figures = sandbox.ok("bench --seconds 0 --json --append history.csv").json();
    let keys: Vec<_> = figures[0].as_object().unwrap().keys().cloned().collect();
    assert_eq!(keys.join(","), HEADER);

    sandbox.write("history.csv", sandbox.read("history.csv").trim_end());
    assert_has(&sandbox.ok("bench --seconds 0 --append history.csv").stdout, "rounds a second");
    assert!(sandbox.read("history.csv").starts_with(HEADER));
    let rows = sandbox.rows("history.csv");
    assert_eq!(rows.len(), 2 * figures.as_array().unwrap().len());
    assert!(rows.iter().all(|row| number(row, "rounds_per_second") > 0.0));
}

#[test]
fn another_kind_of_file_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("marks.csv", "name,mark\n");
    assert_has(&sandbox.refused("bench --append marks.csv"), "its first line is not");
    assert_eq!(sandbox.read("marks.csv"), "name,mark\n");
}
