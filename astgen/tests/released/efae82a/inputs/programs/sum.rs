fn main() {
    let sum = 7 + 1;
    println!("{}", sum);
}
