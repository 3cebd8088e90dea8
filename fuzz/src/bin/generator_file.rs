//! See [`astgen_fuzz::generator_file`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    astgen_fuzz::generator_file(bytes);
});
