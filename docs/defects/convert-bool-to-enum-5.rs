// refactoring: convert-bool-to-enum
// case: home=field
// format: 1
struct Switch { $0local: bool, }
fn subject(n: u32) {
    let flag = n > 0;
    let switch = Switch { local: flag };
}
fn main() {}
