//! Pages in real browsers. Chromium and Firefox each start once, and the tests take turns in them.

use crate::common::{Sandbox, assert_has, program, project, python_with, skip};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

pub const DESKTOP: [u32; 2] = [1280, 800];
pub const PHONE: [u32; 2] = [360, 640];

struct Browser {
    name: &'static str,
    programs: &'static [&'static str],
    driver: &'static str,
    /// It ends when this process does, and so closes its stdin.
    running: Mutex<Option<(Child, BufReader<ChildStdout>)>>,
}

static BROWSERS: [Browser; 2] = [
    Browser {
        name: "chromium",
        // On GitHub's Ubuntu 24.04, only Chrome has a usable sandbox.
        programs: &["google-chrome", "chromium", "chromium-browser"],
        driver: "chromedriver",
        running: Mutex::new(None),
    },
    Browser {
        name: "firefox",
        programs: &["firefox-esr", "firefox"],
        driver: "geckodriver",
        running: Mutex::new(None),
    },
];

impl Browser {
    fn start(&self) -> Option<(Child, BufReader<ChildStdout>)> {
        let mut command = Command::new(python_with("selenium, pypdfium2")?);
        command.arg(project("tests/report/browser.py")).arg(self.name);
        command.args([program(self.programs)?, program(&[self.driver])?]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Some((child, answers))
    }
}

/// Opens a page in each browser, and does a job there. It must raise no error and load nothing.
pub fn browse(sandbox: &Sandbox, page: &str, screen: [u32; 2], job: impl Fn(&mut Tab)) {
    for browser in &BROWSERS {
        let mut running = browser.running.lock().unwrap_or_else(PoisonError::into_inner);
        *running = running.take().or_else(|| browser.start());
        let Some(process) = &mut *running else { continue };
        println!("{page} in {}", browser.name);
        let mut tab = Tab { process, sandbox, is_dark: browser.name == "firefox" };
        tab.resize(screen);
        tab.call(json!(["open", sandbox.path(page)]));
        job(&mut tab);
        assert_eq!(tab.call(json!(["problems"])), json!([]));
    }
}

/// `browser.py` describes what each method does.
pub struct Tab<'a> {
    process: &'a mut (Child, BufReader<ChildStdout>),
    sandbox: &'a Sandbox,
    is_dark: bool,
}

impl Tab<'_> {
    #[track_caller]
    fn call(&mut self, call: Value) -> Value {
        let ((child, answers), mut line) = (&mut *self.process, String::new());
        writeln!(child.stdin.as_mut().unwrap(), "{call}").unwrap();
        answers.read_line(&mut line).unwrap();
        let mut answer: Value = serde_json::from_str(&line).expect("the browser has gone");
        assert!(answer["error"].is_null(), "{call}: {}", answer["error"].as_str().unwrap());
        answer["value"].take()
    }

    pub fn resize(&mut self, [width, height]: [u32; 2]) {
        self.call(json!(["resize", width, height]));
    }

    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        self.call(json!(["click", selector]));
    }

    /// Keys with spaces between, such as `TAB ENTER`.
    pub fn press(&mut self, keys: &str) {
        self.call(["press"].into_iter().chain(keys.split(' ')).collect());
    }

    /// Clicks in a box, and types there.
    #[track_caller]
    pub fn type_in(&mut self, selector: &str, text: &str) {
        self.click(selector);
        self.call(json!(["type", text]));
    }

    #[track_caller]
    pub fn read<T: DeserializeOwned>(&mut self, expression: &str) -> T {
        serde_json::from_value(self.call(json!(["evaluate", expression]))).unwrap()
    }

    /// Of each match that is not hidden or folded away.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        self.read(&format!(
            "[...document.querySelectorAll({selector:?})]
                .filter((part) => part.checkVisibility()).map((part) => part.innerText ?? part.textContent)"
        ))
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.texts(selector).join("\n")
    }

    #[track_caller]
    pub fn assert_in_view(&mut self, selector: &str) {
        assert_eq!(self.call(json!(["is_in_view", selector])), true, "{selector} is out of view");
    }

    /// The text on the paper, without white space, since that is lost where lines wrap.
    pub fn print(&mut self) -> String {
        let text = self.call(json!(["print", self.sandbox.path("printed.pdf")]));
        text.as_str().unwrap().split_whitespace().collect()
    }
}

/// Fails unless a page shows these texts as text, follows the colour scheme, fits a phone, and has
/// no serious finding of axe-core: in light on a desktop, and in dark on a phone.
#[track_caller]
pub fn assert_sound(sandbox: &Sandbox, page: &str, texts: &[&str]) {
    let axe = std::env::var("ROSHAMBO_TEST_AXE").ok().filter(|it| std::fs::metadata(it).is_ok());
    let axe = axe.or_else(|| skip("axe-core"));
    browse(sandbox, page, PHONE, |tab| {
        while !tab.texts("details:not([open]) > summary").is_empty() {
            tab.click("details:not([open]) > summary");
        }
        let shown = tab.text("body");
        texts.iter().for_each(|text| assert_has(&shown, text));
        let state: (String, u32, u32) = tab.read(
            "[getComputedStyle(document.documentElement).backgroundColor,
            document.documentElement.scrollWidth - document.documentElement.clientWidth,
            document.querySelectorAll('script, style, img').length]",
        );
        let paper = if tab.is_dark { "rgb(20, 24, 30)" } else { "rgb(255, 255, 255)" };
        assert_eq!(state, (paper.into(), 0, 2), "{page}");
        if !tab.is_dark {
            tab.resize(DESKTOP);
        }
        if let Some(axe) = &axe {
            assert_eq!(tab.call(json!(["audit", axe])), json!([]), "{page}");
        }
    });
}
