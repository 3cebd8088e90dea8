//! A repaired file keeps all but its text.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
};

use itertools::Itertools;

use super::{package, read, side};

#[test]
fn links_permissions_and_neighbours_are_kept() {
    let tests =
        "// A note.\n#[test] fn t() { assert_eq!(product::triple(1), /* why */ «20|3»); }\n";
    let desk = package(&side(tests, false));
    for path in ["shared/linked.rs", "tests/private.rs", "tests/all.rs.tmp"] {
        desk.write(path, &side(tests, false));
    }
    fs::hard_link(desk.path("tests/all.rs"), desk.path("shared/twin")).unwrap();
    symlink("../shared/linked.rs", desk.path("tests/link.rs")).unwrap();
    fs::set_permissions(desk.path("tests/private.rs"), fs::Permissions::from_mode(0o440)).unwrap();

    desk.astgen("repair --apply").fails(0, "3 repaired");
    for path in ["tests/all.rs", "shared/twin", "shared/linked.rs", "tests/private.rs"] {
        assert_eq!(read(&desk, path), side(tests, true), "{path}");
    }
    assert!(desk.path("tests/link.rs").is_symlink());
    assert_eq!(
        fs::metadata(desk.path("tests/private.rs")).unwrap().permissions().mode() & 0o777,
        0o440
    );
    assert_eq!(read(&desk, "tests/all.rs.tmp"), side(tests, false));
    let names = |folder| {
        let entries = fs::read_dir(desk.path(folder)).unwrap();
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).sorted().join(" ")
    };
    assert_eq!(names(""), "Cargo.toml shared src tests");
    assert_eq!(names("tests"), "all.rs all.rs.tmp link.rs private.rs");
}
