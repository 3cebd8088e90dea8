//! See [`astgen_fuzz::fixture`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    astgen_fuzz::fixture(bytes);
});
