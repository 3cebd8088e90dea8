//! See [`astgen_fuzz::published`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    astgen_fuzz::published(astgen_grammar::Format::Ungrammar, bytes);
});
