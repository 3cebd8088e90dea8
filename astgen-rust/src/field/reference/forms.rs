//! The table of the dimension `reference`.

use quote::quote;
use syn::{Stmt, parse_quote};

use super::{FieldType, Reference, Site, Usage};

const fn form(build: fn(&Site) -> Vec<Stmt>) -> Reference {
    Reference { build, usage: Usage::Place, needs: |_| true, needs_name: false, shorthand: false }
}

impl Reference {
    const fn is(self, usage: Usage) -> Self {
        Reference { usage, ..self }
    }

    const fn on(self, needs: fn(&FieldType) -> bool) -> Self {
        Reference { needs, ..self }
    }

    const fn by_name(self) -> Self {
        Reference { needs_name: true, ..self }
    }

    const fn shorthand(self) -> Self {
        Reference { shorthand: true, ..self.by_name() }
    }
}

#[rustfmt::skip]
pub(super) const ALL: &[(&str, Reference)] = &[
    // Reads and borrows.
    ("borrow", form(|Site { place, .. }| parse_quote!(observe(&#place);))),
    ("read", form(|Site { place, .. }| parse_quote!(let value = #place; observe(&value);)).on(|ty| ty.copy)),
    ("kept-borrow", form(|Site { place, .. }| parse_quote!(let kept = &#place; observe(kept);)).is(Usage::KeptBorrow)),
    ("borrow-mut", form(|Site { place, fresh, .. }| parse_quote!(observe(&std::mem::replace(&mut #place, #fresh));))),
    ("kept-borrow-mut", form(|Site { place, fresh, .. }| parse_quote!(let kept = &mut #place; *kept = #fresh;)).is(Usage::KeptBorrow)),
    ("comparison", form(|Site { place, fresh, .. }| parse_quote!(observe(&(#place == #fresh));))),
    ("cast", form(|Site { place, .. }| parse_quote!(observe(&(!#place as u8));)).on(|ty| ty.integer)),
    ("move", form(|Site { place, .. }| parse_quote!(let moved = #place; observe(&moved);)).on(|ty| !ty.copy).is(Usage::Move)),

    // Writes.
    ("write", form(|Site { place, fresh, .. }| parse_quote!(#place = #fresh;))),
    ("write-effect", form(|Site { place, fresh, .. }| parse_quote!(#place = trace("value", #fresh);))),
    ("write-from-itself", form(|Site { place, .. }| parse_quote!(#place = #place * 2;)).on(|ty| ty.integer)),
    ("write-in-brackets", form(|Site { place, fresh, .. }| parse_quote!((#place) = #fresh;))),
    ("write-in-write", form(|Site { place, fresh, declaration, .. }| {
        let last = declaration.ty.value(3);
        parse_quote!(#place = { #place = #fresh; #last };)
    })),
    ("write-from-namesake-local", form(|Site { place, fresh, declaration, .. }| {
        let local = declaration.member();
        parse_quote!(let #local = #fresh; #place = #local;)
    }).by_name()),
    ("compound", form(|site @ Site { place, .. }| {
        let addend = site.addend();
        parse_quote!(#place += trace("value", #addend);)
    }).on(|ty| ty.addend.is_some())),
    ("compound-from-itself", form(|Site { place, .. }| parse_quote!(#place <<= #place;)).on(|ty| ty.integer)),
    ("destructuring-assignment", form(|Site { place, fresh, .. }| parse_quote!((#place, _) = (#fresh, 0);))),
    ("swap-with-sibling", form(|site @ Site { place, .. }| {
        let sibling = site.sibling();
        parse_quote!([#place, #sibling] = [#sibling, #place];)
    }).on(|ty| ty.integer)),

    // The field as the base of a longer place.
    ("method", form(|Site { place, .. }| parse_quote!(observe(&#place.clone());))),
    ("mutating-method", form(|Site { place, declaration, .. }| {
        let call = declaration.ty.mutation.map(|call| call());
        parse_quote!(#place.#call;)
    }).on(|ty| ty.mutation.is_some())),
    ("index", form(|Site { place, .. }| parse_quote!(observe(&#place[0]);)).on(|ty| ty.sequence)),
    ("index-write", form(|Site { place, .. }| parse_quote!(#place[0] = 5;)).on(|ty| ty.sequence)),
    ("nested-field", form(|site| { let part = site.part(); parse_quote!(let value = #part; observe(&value);) }).on(|ty| ty.part.is_some())),
    ("nested-field-write", form(|site| { let part = site.part(); parse_quote!(#part = 5;) }).on(|ty| ty.part.is_some())),
    ("dereference", form(|Site { place, .. }| parse_quote!(let value = *#place; observe(&value);)).on(|ty| ty.pointer)),
    ("dereference-write", form(|Site { place, .. }| parse_quote!(*#place = 5;)).on(|ty| ty.pointer && !ty.copy)),
    ("loop", form(|Site { place, .. }| parse_quote!(for item in &mut #place { *item += 1; })).on(|ty| ty.sequence)),

    // Borrows that only a direct access allows.
    ("split-borrow", form(|site @ Site { place, fresh, .. }| {
        let sibling = site.sibling();
        parse_quote!(let kept = &mut #place; #sibling += 1; *kept = #fresh;)
    }).is(Usage::SplitBorrow)),
    ("two-phase-borrow", form(|Site { place, .. }| parse_quote!(#place.push(#place[0]);)).on(|ty| ty.growable).is(Usage::TwoPhaseBorrow)),

    // The field as what is matched.
    ("scrutinee", form(|Site { place, .. }| parse_quote!(if let Some(value) = #place { observe(&value); })).on(|ty| ty.optional)),
    ("scrutinee-ref-mut", form(|Site { place, fresh, .. }| parse_quote!(match #place { ref mut bound => *bound = #fresh, }))),

    // The field in a pattern.
    ("pattern", form(|site @ Site { whole, .. }| {
        let pattern = site.owner(quote!(ref bound), quote!(_));
        parse_quote!(let #pattern = #whole; observe(bound);)
    }).is(Usage::Pattern)),
    ("pattern-ref-mut", form(|site @ Site { whole, fresh, .. }| {
        let pattern = site.owner(quote!(ref mut bound), quote!(_));
        parse_quote!(let #pattern = #whole; *bound = #fresh;)
    }).is(Usage::Pattern)),
    ("pattern-shorthand", form(|Site { whole, member, declaration, .. }| {
        let local = declaration.member();
        parse_quote!(let Owner { #member, .. } = &#whole; observe(#local);)
    }).shorthand().is(Usage::Pattern)),
    ("pattern-or", form(|site @ Site { whole, .. }| {
        let [zero, any] = [quote!(0), quote!(_)].map(|other| site.owner(quote!(bound), other));
        parse_quote!(let (#zero | #any) = &#whole; observe(bound);)
    }).is(Usage::Pattern)),
    ("pattern-rest", form(|Site { whole, declaration, .. }| {
        let fields = if declaration.name.is_some() { quote!({ other, .. }) } else { quote!((.., other)) };
        parse_quote!(let Owner #fields = #whole; observe(&other);)
    }).is(Usage::RestPattern)),
    ("pattern-in-assignment", form(|site @ Site { whole, .. }| {
        let pattern = site.owner(quote!(value), quote!(_));
        parse_quote!(let value; #pattern = #whole; observe(&value);)
    }).on(|ty| ty.copy).is(Usage::Pattern)),
    ("pattern-in-macro", form(|site @ Site { whole, .. }| {
        let pattern = site.owner(quote!(1), quote!(_));
        parse_quote!(observe(&matches!(#whole, #pattern));)
    }).on(|ty| ty.integer).is(Usage::Pattern)),

    // The field in a struct literal.
    ("literal", form(|site @ Site { fresh, .. }| {
        let literal = site.owner(fresh, quote!(5));
        parse_quote!(let made = #literal; made.show();)
    }).is(Usage::Literal)),
    ("literal-shorthand", form(|Site { member, fresh, declaration, .. }| {
        let local = declaration.member();
        parse_quote!(let #local = #fresh; let made = Owner { #member, other: 5 }; made.show();)
    }).shorthand().is(Usage::Literal)),
    ("update", form(|Site { declaration, .. }| {
        let other = declaration.other();
        parse_quote!(let made = Owner { #other: 5, ..Owner::new() }; made.show();)
    }).is(Usage::Update)),

    // Closures.
    ("closure", form(|Site { place, .. }| parse_quote!(let mut look = || observe(&#place); look();))),
    ("closure-write", form(|Site { place, fresh, .. }| parse_quote!(let mut change = || #place = #fresh; change();))),
    ("closure-split", form(|site @ Site { place, fresh, .. }| {
        let sibling = site.sibling();
        parse_quote!(let mut change = || #place = #fresh; observe(&#sibling); change();)
    }).is(Usage::SplitBorrow)),
    ("closure-move", form(|Site { place, .. }| parse_quote!(let look = move || observe(&#place); look();)).on(|ty| ty.copy).is(Usage::MoveCapture)),

    // Macros.
    ("println", form(|Site { place, .. }| parse_quote!(println!("{:?}", #place);))),
    ("assert", form(|Site { place, fresh, .. }| parse_quote!(assert_ne!(#place, #fresh);))),
    ("macro-argument", form(|Site { place, fresh, .. }| parse_quote! {
        macro_rules! look_and_set { ($place:expr => $value:expr) => { observe(&$place); $place = $value; }; }
        look_and_set!(#place => #fresh);
    })),
    ("macro-body", form(|Site { receiver, member, .. }| parse_quote! {
        macro_rules! look { ($owner:expr) => { observe(&$owner.#member) }; }
        look!(#receiver);
    }).is(Usage::MacroBody)),
    ("offset-of", form(|Site { member, declaration, .. }| {
        let owner = declaration.owner_type();
        parse_quote!(observe(&(std::mem::offset_of!(#owner, #member) < 64));)
    }).is(Usage::Name)),

    // Another type's field of the same name, which must stay as it is.
    ("namesake", form(|Site { place, declaration, .. }| {
        let member = declaration.member();
        let (fields, value) = match declaration.name {
            Some(_) => (quote!({ #member: u8 }), quote!({ #member: 7 })),
            None => (quote!((u8);), quote!((7))),
        };
        parse_quote! {
            struct Namesake #fields
            let mut namesake = Namesake #value;
            namesake.#member += 1;
            observe(&namesake.#member);
            observe(&#place);
        }
    })),
];
