//! Bots in the real binary, with real interpreters.

#[path = "../common/mod.rs"]
mod common;

mod archives;
mod check;
mod classes;
#[cfg(target_os = "linux")]
mod confinement;
mod conventions;
mod costly;
mod courses;
mod dilemma;
mod downloads;
mod faults;
mod files;
mod inputs;
mod kaggle;
mod languages;
#[cfg(target_os = "linux")]
mod league;
#[cfg(target_os = "linux")]
mod lifetime;
mod meant;
mod mishaps;
mod native_formats;
mod notebooks;
mod one_result;
mod parameters;
mod peers;
#[cfg(unix)]
mod protocol;
#[cfg(target_os = "linux")]
mod reach;
mod rpscontest;
#[cfg(unix)]
mod snapshots;
#[cfg(target_os = "linux")]
mod staleness;
mod together;

use common::{Output, Row, Sandbox};
use serde_json::{Value, json};
use std::io::Write;

/// Plays rock, paper, scissors, rock...
const CYCLE: &str = "mine,theirs,rock,paper,scissors
start,start,1,0,0
rock,*,0,1,0
paper,*,0,0,1
scissors,*,1,0,0
";

/// A sandbox with these files, and `cycle.csv`.
fn with(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in files.iter().chain(&[("cycle.csv", CYCLE)]) {
        sandbox.write(name, text);
    }
    sandbox
}

/// A Kaggle agent with this body, in which `step` is the round from 0.
fn agent(body: &str) -> String {
    let body = body.replace('\n', "\n    ");
    format!(
        "import os, sys, time\ndef agent(obs, conf):\n    step = obs.step\n    {body}\n    return 0\n"
    )
}

/// A notebook with these code cells, after one of prose.
fn notebook(cells: &[&str]) -> String {
    let cell = |text: &&str| json!({ "cell_type": "code", "source": Vec::from_iter(text.split_inclusive('\n')) });
    let prose =
        json!({ "cell_type": "markdown", "source": "def agent(obs, conf): is what we need" });
    json!({ "nbformat": 4, "cells": Vec::from_iter([prose].into_iter().chain(cells.iter().map(cell))) }).to_string()
}

/// A name that ends with a slash is a folder.
fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Contents that start with `->` make a link. Names are written as they are, wherever they lead.
fn tar_gz(files: &[(&str, &str)]) -> Vec<u8> {
    let mut tar =
        tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (name, text) in files {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        let contents = text.strip_prefix("->").map_or(*text, |target| {
            header.set_entry_type(tar::EntryType::Symlink);
            header.set_link_name(target).map(|()| "").unwrap()
        });
        header.set_size(contents.len() as u64);
        header.set_mode(0o644);
        header.set_cksum();
        tar.append(&header, contents.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

/// A zip of one file, whose index says that it has this size.
fn zip_claiming(size: u32) -> Vec<u8> {
    let mut bytes = zip(&[("main.py", "#".repeat(100_000))]);
    let index = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    bytes[index + 24..index + 28].copy_from_slice(&size.to_le_bytes());
    bytes
}

/// A bot inside this many zips.
fn nested(depth: usize) -> Vec<u8> {
    (1..depth).fold(zip(&[("bot.py", agent("return 1"))]), |inner, _| zip(&[("in.zip", inner)]))
}

fn names_of(bots: &[Value]) -> Vec<&str> {
    bots.iter().map(|it| it["name"].as_str().unwrap()).collect()
}

/// The initials of the first side's shapes in a match that nobody forfeited.
#[track_caller]
fn initials(output: &Output) -> String {
    assert!(!output.stdout.contains("\"kind\""), "{}\n{}", output.stdout, output.stderr);
    let initial = |round: &Value| round[0].as_str().unwrap()[..1].to_uppercase();
    output.json()["rounds"].as_array().unwrap().iter().map(initial).collect()
}

/// Its first six moves against `cycle.csv`.
#[track_caller]
fn moves(sandbox: &Sandbox, spec_and_options: &str) -> String {
    initials(&sandbox.ok(&format!("match {spec_and_options} cycle.csv --rounds 6 --json")))
}

/// What a short check finds of each bot.
fn checked(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let output = sandbox.run(&format!("check {arguments} --rounds 12 --matches 1 --json"));
    assert!(output.status != Some(2), "{}", output.stderr);
    output.json()["bots"].as_array().unwrap().clone()
}

/// Every bot must be found, work and be repeatable. They assert what they are given.
#[track_caller]
fn assert_all_work(sandbox: &Sandbox, arguments: &str, convention: &str, count: usize) {
    let bots = checked(sandbox, arguments);
    for bot in &bots {
        assert!(bot["works"] == true, "{}: {:#}", bot["name"], bot["fault"]);
        assert_eq!(
            (&bot["repeatable"], &bot["convention"]),
            (&true.into(), &convention.into()),
            "{}",
            bot["name"]
        );
    }
    assert_eq!(bots.len(), count, "{:?}", bots.iter().map(|it| &it["name"]).collect::<Vec<_>>());
}

/// The rows of `faults.csv` after a tournament.
#[track_caller]
fn faults_of(sandbox: &Sandbox, arguments: &str) -> Vec<Row> {
    sandbox.ok(&format!("tournament {arguments} --out run --force"));
    sandbox.rows("run/faults.csv")
}
