//! A field of a struct `Owner`, and code that refers to it.

mod declaration;
mod receiver;
mod reference;
mod ty;

pub use declaration::{Declaration, Visibility, declarations, names, visibilities};
pub use receiver::{Receiver, receivers};
pub use reference::{Reference, Usage, references};
pub use ty::{FieldType, types};
