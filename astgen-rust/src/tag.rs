//! What pieces are and need, so that dependent generators can leave out what would not compile.

use std::ops::BitOr;

/// One property of a piece. Each dimension says which it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tag {
    // What a value is. On a position, what its value must be.
    /// A `u32`.
    Int,
    /// A `bool`.
    Bool,
    /// Of any other type that is `Debug`.
    Show,
    /// A closure without parameters.
    Callable,
    /// A place that can be assigned to.
    Place,
    /// Known at compile time.
    Const,
    /// A variable called `local`.
    Name,

    // What code needs of the function around it. On a host, what it provides.
    /// `Self`, with `BASE` and `make()`.
    SelfType,
    /// `self`, with `get()`.
    SelfValue,
    /// `self.base`.
    SelfField,
    /// An inherent impl.
    Inherent,
    /// `item`, of a type that is not known.
    Opaque,
    /// `item`, of the type `T`.
    Generic,
    /// The constant parameter `N`.
    ConstGeneric,
    /// `lent`, a `&'a u32`.
    Lifetime,
    /// `.await`.
    Async,

    // How code leaves.
    /// By `?` or `return None`.
    Try,
    /// By `return`.
    Exit,
    /// By `break` or `continue`, to a loop that may be called `'outer`.
    Loop,
    /// On a position: it is inside a closure, which none of the above can leave.
    Closed,

    // A value and a position that both have one of these tags do not go together.
    /// It uses a variable that is not `Copy` and is needed later. The position would move it.
    Moves,
    /// It has a `break` without a label. The position would catch it.
    Breaks,
    /// It names a generic parameter. The position cannot.
    Parametric,

    /// Of a value: it is a call of a function.
    Call,
    /// Of statements: they declare `local`, a `u32`.
    Defines,
    /// Of a use: it changes what it uses. Of a declaration: it allows that.
    Mutates,
    /// Of a record: it has named fields.
    Named,
    /// Of a record: it has numbered fields.
    Positional,
    /// Of a use of a record: it does not work on a variant.
    Struct,
    /// Of a type: it can be written in any item, as it has no parameter and no elided lifetime.
    Plain,
    /// Of a loop body: it has a `break` or a `continue` for that loop.
    Jumps,
    /// Of a function: a trait fixes its signature.
    Fixed,
    /// It needs the edition 2024.
    Recent,
}

/// A set of [`Tag`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tags(u64);

impl Tags {
    const VALUE: Tags = Tags::between(Tag::Int, Tag::Name);
    const HOST: Tags = Tags::between(Tag::SelfType, Tag::Async);
    const CLASHING: Tags = Tags::between(Tag::Moves, Tag::Parametric);
    const LEAVING: Tags = Tags::of(&[Tag::Async, Tag::Try, Tag::Exit, Tag::Loop]);

    /// The set of `tags`.
    #[inline]
    pub const fn of(tags: &[Tag]) -> Tags {
        match tags {
            [] => Tags(0),
            [first, rest @ ..] => Tags(1 << *first as u32 | Tags::of(rest).0),
        }
    }

    const fn between(first: Tag, last: Tag) -> Tags {
        Tags((2 << last as u32) - (1 << first as u32))
    }

    #[inline]
    fn meets(self, needs: Tags, among: Tags) -> bool {
        needs.0 & among.0 & !self.0 == 0
    }
}

impl BitOr for Tags {
    type Output = Tags;

    #[inline]
    fn bitor(self, other: Tags) -> Tags {
        Tags(self.0 | other.0)
    }
}

/// A piece, or a tuple of them, which has the tags of all.
pub trait Tagged {
    /// The tags.
    fn tags(&self) -> Tags;

    /// Whether `tag` is among them.
    fn is(&self, tag: Tag) -> bool {
        self.tags().0 & 1 << tag as u32 != 0
    }

    /// Whether control can leave this code other than at its end.
    fn leaves(&self) -> bool {
        self.tags().0 & Tags::LEAVING.0 != 0
    }

    /// Whether this value can stand in `position`.
    fn fits(&self, position: &impl Tagged) -> bool {
        let shown = if self.is(Tag::Int) || self.is(Tag::Bool) {
            const { Tags::of(&[Tag::Show]) }
        } else {
            Tags::default()
        };
        let blocked = position.is(Tag::Closed) && self.leaves()
            || self.tags().0 & position.tags().0 & Tags::CLASHING.0 != 0;
        (self.tags() | shown).meets(position.tags(), Tags::VALUE)
            && !blocked
            && self.goes_with(position)
    }

    /// Whether one function can hold this code and `other`. It has only one return type.
    fn goes_with(&self, other: &impl Tagged) -> bool {
        let both = self.tags() | other.tags();
        !(both.is(Tag::Try) && both.is(Tag::Exit))
    }

    /// Whether this host provides what `code` needs.
    fn provides(&self, code: &impl Tagged) -> bool {
        self.tags().meets(code.tags(), Tags::HOST)
    }

    /// Whether this code needs nothing of the function around it.
    fn is_free(&self) -> bool {
        Tags::default().provides(&self.tags()) && !self.leaves()
    }
}

impl Tagged for Tags {
    fn tags(&self) -> Tags {
        *self
    }
}

impl Tagged for Tag {
    fn tags(&self) -> Tags {
        Tags::of(&[*self])
    }
}

macro_rules! untagged {
    ($($type:ty),+) => {
        $(impl Tagged for $type {
            fn tags(&self) -> Tags {
                Tags::default()
            }
        })+
    };
}

untagged!(bool, &str);

macro_rules! tuple {
    ($($part:ident $position:tt),+) => {
        impl<$($part: Tagged),+> Tagged for ($($part,)+) {
            fn tags(&self) -> Tags {
                Tags::default() $(| self.$position.tags())+
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5);
