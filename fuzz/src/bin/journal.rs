//! See [`astgen_fuzz::journal`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    astgen_fuzz::journal(bytes);
});
