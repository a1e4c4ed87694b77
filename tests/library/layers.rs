//! Each module of `src/lib.rs` uses only those that are declared above it.

use std::fs;
use std::path::{Path, PathBuf};

/// The Rust files at or under a path, apart from unit tests.
fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|stem| stem == "tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter((path.extension() == Some("rs".as_ref())).then(|| path.into())),
    }
}

/// The first name of each path that starts at the crate's root, in a module this deep.
fn names_from_root(source: &str, depth: usize) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let roots = ["crate::".to_owned(), "super::".repeat(depth)];
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = lines.flat_map(|line| {
        Vec::from_iter(roots.iter().flat_map(|root| line.split(root.as_str()).skip(1)))
    });
    paths
        .map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
        .collect()
}

#[test]
fn no_import_runs_back_up_the_layers() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(src.join("lib.rs")).unwrap();
    let layers = Vec::from_iter(lib.lines().filter_map(|line| {
        line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')
    }));
    let (mut imports, mut backwards) = (0, Vec::new());
    for file in sources(&src) {
        let module = file.strip_prefix(&src).unwrap().with_extension("");
        let parts = Vec::from_iter(module.iter().filter(|part| *part != "mod"));
        let Some(place) = layers.iter().position(|layer| parts[0] == *layer) else {
            assert!(parts == ["lib"] || parts == ["main"], "{} is in no layer", file.display());
            continue;
        };
        for name in names_from_root(&fs::read_to_string(&file).unwrap(), parts.len()) {
            imports += 1;
            // This also catches an item that is taken through a re-export of `lib.rs`.
            if !layers[..=place].contains(&name) {
                backwards.push(format!("{} uses crate::{name}", file.display()));
            }
        }
    }
    assert!(imports > 500, "only {imports} imports were found");
    assert!(backwards.is_empty(), "{}", backwards.join("\n"));
}
