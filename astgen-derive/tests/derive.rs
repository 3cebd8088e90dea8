//! Derived generators, held against known counts.

use std::{collections::HashSet, marker::PhantomData};

use astgen_core::{Enumerate, Gen, GenError};
use astgen_derive::Enumerate;

#[derive(Debug, PartialEq, Eq, Hash, Enumerate)]
enum Tree {
    Leaf,
    Node(Box<Tree>, Box<Tree>),
}

#[derive(Debug, PartialEq, Eq, Hash, Enumerate)]
struct Rose<T> {
    r#type: T,
    children: Vec<Rose<T>>,
}

#[derive(Debug, PartialEq, Eq, Hash, Enumerate)]
enum Statement {
    Skip,
    While(Condition, Box<Statement>),
}

#[derive(Debug, PartialEq, Eq, Hash, Enumerate)]
enum Condition {
    Below(i8),
    After(Option<Box<Statement>>, String),
}

#[test]
fn trees_are_counted_by_the_catalan_numbers() {
    assert_eq!(Tree::of_size(15).count().unwrap().exact(), Some(9_694_845));
    assert_eq!(Rose::<()>::of_size(10).count().unwrap().exact(), Some(16_796));
    assert_eq!(Rose::<bool>::of_size(3).count().unwrap().exact(), Some(5 * 16));
    assert_eq!(Tree::of_size(80).count(), Err(GenError::Overflow));
}

#[test]
fn mutually_recursive_values_are_distinct_and_found_by_their_ids() {
    let statements = Statement::up_to_size(6);
    let count = statements.count().unwrap().indices();
    assert!(count > 100);
    assert_eq!(statements.iter().unwrap().collect::<HashSet<_>>().len() as u128, count);
    for index in 0..count {
        assert_eq!(statements.find(&statements.choices(index).unwrap().id()), Some(index));
    }
}

#[test]
fn a_large_failure_shrinks_to_a_small_one() {
    fn left_depth(tree: &Tree) -> usize {
        if let Tree::Node(left, _) = tree { 1 + left_depth(left) } else { 0 }
    }
    let trees = Tree::up_to_size(20);
    let shrunk = trees.shrink(trees.count().unwrap().indices() - 5, |tree| left_depth(&tree) >= 3);
    assert_eq!(trees.choices(shrunk).unwrap().id(), "value=Node,value.0=Node,value.0.0=Node");
}

#[test]
fn a_type_that_always_holds_itself_is_an_error() {
    #[derive(Enumerate)]
    struct Endless(#[expect(dead_code)] Box<Endless>);
    assert_eq!(Endless::up_to_size(3).count(), Err(GenError::Unbounded));
}

#[test]
fn the_types_of_std_have_their_values_by_size() {
    fn of_size<T: Enumerate>(size: usize) -> Vec<T> {
        T::of_size(size).iter().unwrap().collect()
    }
    assert_eq!(of_size::<Result<u8, ()>>(1), [Ok(0), Err(())]);
    assert_eq!(of_size::<Result<u8, ()>>(2), [Ok(1)]);
    assert_eq!(of_size::<i128>(2), [2, -2]);
    assert_eq!(of_size::<(u8, PhantomData<str>)>(1), [(1, PhantomData)]);
    assert_eq!(of_size::<[u8; 0]>(0).len(), 1);
    let tuples = of_size::<(u8, u8, u8, u8)>(3);
    assert_eq!(tuples.len(), 20);
    assert_eq!(of_size::<[u8; 4]>(3), tuples.into_iter().map(<[u8; 4]>::from).collect::<Vec<_>>());
    assert_eq!(<[bool; 2]>::of_size(0).choices(1).unwrap().id(), "value.1=true");
    assert_eq!(<[bool; 1000]>::of_size(0).count(), Err(GenError::TooLarge));
}
