// refactoring: inline-call
// case: body=early-return,caller=integer
// format: 1
fn callee(a: u32, b: u32) -> u32 {
    return 0;
    a + b
}
fn subject(n: u32) {
    observe(
        &(|| -> u32 {
                let m = 5u32;
                let result = $0callee(n, m);
                observe(&result);
                100
            })(),
    );
}
fn main() { for n in 0..3 { subject(n); } }
fn observe(seen: &dyn std::fmt::Debug) { println!("{seen:?}"); }
