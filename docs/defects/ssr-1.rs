// refactoring: ssr
// rule: $a.encapsulated1 ==>> $a.size()
// format: 1
pub struct Owner {
    pub encapsulated1: u32,
    pub other: u32,
}
impl Owner {
    
    

    

    

    $0
}
impl Owner {
    fn refer(&mut self) {
        macro_rules! look_and_set {
            ($place:expr => $value:expr) => {
                observe(& $place); $place = $value;
            };
        }
        look_and_set!(self.encapsulated1 => 2);
    }
}
fn main() {
    
    
    
}
fn observe(seen: &dyn std::fmt::Debug) {
    
}
$0