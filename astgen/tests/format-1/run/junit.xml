<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="astgen" time="2.143">
  <testsuite name="run" tests="1" failures="0" errors="0">
    <testcase classname="rust-analyzer" name="rename-field"><system-out>applied in 31 of 37 cases</system-out></testcase>
  </testsuite>
  <testsuite name="findings" tests="1" failures="1" errors="0" skipped="0">
    <testcase classname="rust-analyzer.rename-field" name="rename-does-not-compile-3538bb">
      <failure type="does-not-compile" message="E0609: no field `size` on type `&amp;mut Owner`">&#x2f;&#x2f; refactoring: rename-field
&#x2f;&#x2f; new-name: extent
&#x2f;&#x2f; case: program=single,reference=macro-body
&#x2f;&#x2f; format: 1
pub struct Owner { pub $0size: u32, pub other: u32, }
impl Owner { pub fn new() -&gt; Self { Self { size: 1, other: 0 } } }
impl Owner {
    fn refer(&amp;mut self) {
        macro_rules! look { ($owner:expr) =&gt; { observe(&amp; $owner .size) }; }
        look!(self);
    }
}
fn main() { let mut owner = Owner::new(); }
fn observe(seen: &amp;dyn std::fmt::Debug) {}

--- a&#x2f;main.rs
+++ b&#x2f;main.rs
@@ -1,4 +1,4 @@
-pub struct Owner { pub size: u32, pub other: u32, }
-impl Owner { pub fn new() -&gt; Self { Self { size: 1, other: 0 } } }
+pub struct Owner { pub extent: u32, pub other: u32, }
+impl Owner { pub fn new() -&gt; Self { Self { extent: 1, other: 0 } } }
 impl Owner {
     fn refer(&amp;mut self) {

error[E0609]: no field `size` on type `&amp;mut Owner`
 --&gt; main.rs:5:66
  |
5 |         macro_rules! look { ($owner:expr) =&gt; { observe(&amp; $owner .size) }; }
  |                                                                  ^^^^ unknown field
6 |         look!(self);
  |         ----------- in this macro invocation
  |
  = note: this error originates in the macro `look` (in Nightly builds, run with -Z macro-backtrace for more info)


astgen check run&#x2f;findings&#x2f;rename-does-not-compile-3538bb&#x2f;repro.rs</failure>
    </testcase>
  </testsuite>
</testsuites>
