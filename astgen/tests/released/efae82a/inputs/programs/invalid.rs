fn main() {
    absent();
}
