#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| stress::targets::run("intake", input));
