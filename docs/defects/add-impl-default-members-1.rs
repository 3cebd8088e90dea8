// refactoring: add-impl-default-members
// case: trait=constant,declarer=items
// format: 1
pub struct Part;
macro_rules! declare { ($($item:item)*) => { $($item)* }; }
declare! {
    trait Role < const K : usize > : Sized { fn zeros(& self) -> [u8; K] { [0; K] } fn
        member(& self, step : u32) -> u32 { step + 1 } }
}
$0impl Role<2> for Part {}
fn main() {}
