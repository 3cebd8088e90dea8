use cart::{Cart, Line};

const TEA: u32 = 300;

fn two_teas(is_member: bool) -> Cart {
    Cart::of(&[Line::new("tea", TEA), Line::new("tea", TEA)], is_member)
}

#[test]
fn a_branch_chooses_the_shipping() {
    for cart in [two_teas(true), two_teas(false)] {
        let shipping = if cart.is_member() { 199 } else { 499 };
        assert_eq!(cart.total(), 2 * TEA + shipping);
    }
}

#[test]
fn the_receipt_is_computed() {
    let unit = "cents";
    let expected = format!("{} items: {} {unit}", 2, 2 * TEA + 499);
    assert_eq!(two_teas(false).receipt(), expected);
}

#[test]
fn gift_wrap_passes_through_a_constructor() {
    let price = 250;
    let expected = Line::new("gift wrap", price);
    assert_eq!(two_teas(false).gift_wrap(), expected);
}
