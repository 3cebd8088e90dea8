//! See [`astgen_fuzz::grammar`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    astgen_fuzz::grammar(bytes);
});
