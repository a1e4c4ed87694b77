//! The engine for JavaScript. Options go in as JSON, and text and files come out.

#![cfg(target_family = "wasm")]

use roshambo::app::{Answer, EvolveRequest, Request, TournamentRequest};
use roshambo::{Cancel, Result};
use wasm_bindgen::prelude::*;

/// Gives the bytes of one file, by its name.
type Files = Box<dyn Fn(&str) -> Result<Vec<u8>>>;

/// The answer to a request.
#[wasm_bindgen]
pub struct Output {
    text: String,
    files: Files,
}

#[wasm_bindgen]
impl Output {
    /// What the command would print.
    pub fn text(&self) -> String {
        self.text.clone()
    }

    /// One of the files that the command would write, such as `standings.csv`.
    pub fn file(&self, name: &str) -> Result<Vec<u8>, JsError> {
        Ok((self.files)(name)?)
    }
}

/// Plays a tournament with a JSON object of options.
#[wasm_bindgen]
pub fn tournament(options: &str) -> Result<Output, JsError> {
    let mut request = TournamentRequest::from_json(options)?;
    request.no_save = true;
    run(&request)
}

/// Searches for a table with a JSON object of options.
#[wasm_bindgen]
pub fn evolve(options: &str) -> Result<Output, JsError> {
    run(&EvolveRequest::from_json(options)?)
}

fn run(request: &impl Request<Answer: 'static>) -> Result<Output, JsError> {
    let answer = request.run(&(), &Cancel::new())?;
    Ok(Output { text: answer.text(100), files: Box::new(move |name| answer.file(name)) })
}
