//! Holds a release's commands against its help, so that no flag goes unguarded.

use itertools::Itertools;

use crate::desk::Desk;

/// Each subcommand, and each flag of one, that none of `commands` has.
pub(crate) fn unused(desk: &Desk, commands: &[(i32, String)]) -> Vec<String> {
    let overview = desk.astgen(0, "-h");
    let subcommands = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let subcommands = subcommands.map_while(|line| line.split_whitespace().next());
    let mut unused = Vec::new();
    for subcommand in subcommands.filter(|name| *name != "help") {
        let lines = commands.iter().map(|(_, line)| line.split(' ').collect_vec());
        let used = lines.filter(|words| words[0] == subcommand).flatten().collect_vec();
        let help = desk.astgen(0, &format!("{subcommand} -h"));
        let flags = help.lines().flat_map(|line| {
            let words = line.split_whitespace().map(|word| word.trim_end_matches(','));
            words.take_while(|word| word.starts_with('-') && !["-", "-h", "--help"].contains(word))
        });
        let lacking = [subcommand].into_iter().chain(flags).filter(|word| !used.contains(word));
        unused.extend(lacking.map(|word| format!("{subcommand}: {word}")));
    }
    unused
}
