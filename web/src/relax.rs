//! Copies the module for browsers that have relaxed SIMD: `relax MODULE.wasm COPY.wasm`.
//!
//! The copy's fixed-point products are one instruction on x86, instead of five. The two kinds differ
//! only if both factors are -32,768, which the engine never multiplies, so all moves stay the same.

use std::error::Error;
use wasmparser::{Operator, Parser, Payload};

/// `i16x8.relaxed_q15mulr_s`, which is as long as the instruction that it replaces.
const RELAXED_PRODUCT: [u8; 3] = [0xfd, 0x91, 0x02];

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, copy] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("expected a module and the path of its copy".into());
    };
    let module = std::fs::read(module)?;
    let mut relaxed = module.clone();
    for payload in Parser::new(0).parse_all(&module) {
        let Payload::CodeSectionEntry(function) = payload? else { continue };
        for instruction in function.get_operators_reader()?.into_iter_with_offsets() {
            if let (Operator::I16x8Q15MulrSatS, offset) = instruction? {
                relaxed[offset..][..RELAXED_PRODUCT.len()].copy_from_slice(&RELAXED_PRODUCT);
            }
        }
    }
    Ok(std::fs::write(copy, relaxed)?)
}
