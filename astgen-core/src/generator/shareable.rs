/// `Send + Sync`, under a name that gives one short error. Every such type has it.
///
/// Threads share a generator, and so all that it holds: the rows of its tables, and what its
/// closures capture. The values that it builds need not be shareable, so for a `syn` tree or an
/// `Rc`, hold a function that builds one. [`choices`](crate::choices) has an example.
#[diagnostic::on_unimplemented(
    message = "a generator cannot hold `{Self}`, which is not `Send + Sync`",
    label = "threads share the rows of a table, and what a closure captures",
    note = "hold text, an enum or a `fn() -> T` instead, and build the value inside `map`",
    note = "for `syn` trees, `astgen::rust::dimension!` makes such a table"
)]
pub trait Shareable: Send + Sync {}

#[diagnostic::do_not_recommend]
impl<T: Send + Sync + ?Sized> Shareable for T {}
