//! See [`astgen_fuzz::grammar`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| _ = astgen_fuzz::grammar(bytes));
