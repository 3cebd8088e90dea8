//! See [`astgen_fuzz::journal`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| _ = astgen_fuzz::journal(bytes));
