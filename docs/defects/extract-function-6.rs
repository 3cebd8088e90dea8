// refactoring: extract-function
// case: selection=expression,expression=type-parameter
// format: 1
fn subject<T: Clone + Default + std::fmt::Debug>(n: u32, item: T) {
    let result = $0std::mem::size_of::<T>() as u32$0;
}
fn main() {}
