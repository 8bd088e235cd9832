//! Orders as people type them mean the same as their clean form.

use super::{clean, clean_on};
use crate::common::{SKIRMISH, board};

/// The locales that the published examples name, as neighbours.
const EXAMPLES_BOARD: &str = r#"
format = 1
name = "examples"
title = "Examples"
rounds = ["6 AM"]
morale = { austrian = 9, french = 9 }
victory = { side = "austrian", colours = 1, objectives = { red = [8] } }
group = [
  { name = "Column", side = "austrian", blocks = { inf2 = 1 }, from = "6 AM", entries = ["pontoon"] },
  { name = "Picket", side = "french", blocks = { inf2 = 1 }, setup = [8] },
]
entry = [{ name = "pontoon", locale = 1 }]
locale = [
  { number = 1, capacity = 9, approaches = { 2 = "" } },
  { number = 2, capacity = 9, approaches = { 1 = "", 4 = "" } },
  { number = 4, capacity = 9, approaches = { 2 = "", 8 = "", 9 = "" } },
  { number = 8, name = "Marengo", capacity = 9, approaches = { 4 = "", 12 = "", 13 = "", 14 = "" } },
  { number = 9, capacity = 9, approaches = { 4 = "", 12 = "" } },
  { number = 12, capacity = 9, approaches = { 8 = "", 9 = "" } },
  { number = 13, capacity = 9, approaches = { 8 = "" } },
  { number = 14, capacity = 9, approaches = { 8 = "", 23 = "" } },
  { number = 23, capacity = 9, approaches = { 14 = "" } },
]
"#;

#[test]
fn the_forms_that_scripts_rely_on_keep_their_meaning() {
    let board = board(EXAMPLES_BOARD);
    let already_clean = [
        "join",
        "activate inf3 in 23",
        "cancel bombardment",
        "cancel bombardment from 4/8",
        "assault from 4/8 with inf3 inf2 cav2 led by inf3",
        "move inf2 inf2 from 4 to 9",
        "move cav2 from 4 to 9 then block 12",
        "move all from 4 to 9 then cav2 block 12",
        "march cav2 from 2 to 4 to 9",
        "enter inf3 to 1 to 2",
        "enter inf3 of Column to 1",
        "enter inf2 by pontoon",
        "move known inf2 hidden cav2 A1 from 4 to 9",
        "bombard from 4/8",
        "pass",
        "pause",
        "resign",
        "block with inf2",
        "yield",
        "advance",
        "advance inf2",
        "stay",
        "defend with artillery",
        "lead with inf2",
        "lead with none",
        "hit inf3",
        "lose inf2",
        "lose 2 from inf3",
        "lose 2 from inf3 at 8/4",
        "pursue with cav2",
        "no pursuit",
        "retreat inf2 cav2 to 13",
        "target 8/12",
        "move 2 inf2 from 4 to 9\nif blocked: advance\nif we hold 9: march cav2 from 2 to 4 to 9",
    ];
    let respelt = [
        (
            "move inf2 from Marengo to Marengo/4",
            "move inf2 from 8 to 8/4",
        ),
        (
            "march cav2 from 4 to 4/8   # 5.9",
            "march cav2 from 4 then block 8",
        ),
        (
            "standing orders\n  in Marengo from 4: block with weakest infantry\n  in Marengo: retreat to 13, else 14\n  in 9: ask me\n  anywhere: doctrine steady",
            "standing orders\nin 8 from 4: block with weakest infantry\nin 8: retreat to 13, else retreat to 14\nin 9: ask me\nanywhere: doctrine steady",
        ),
    ];
    for (typed, clean) in already_clean
        .map(|text| (text, text))
        .into_iter()
        .chain(respelt)
    {
        assert_eq!(clean_on(&board, typed).as_deref(), Ok(clean));
    }
}

const CLEAN: &str = "activate inf3 in 23
assault from 21/22 with inf3 2 inf2 led by inf3
if we win: pursue with cav2
move inf2 cav2 from 34 to 35 then cav2 block 42
if blocked: advance
march cav2 from 3 to 4 to 12 via High road
enter inf2 by pontoon
in 22 from 21 against assault if attackers at least 2: lead with strongest infantry, else lead with none";

#[test]
fn a_whole_file_may_be_typed_in_any_of_these_ways() {
    let each_line = |change: &dyn Fn(usize, &str) -> String| {
        (1..)
            .zip(CLEAN.lines())
            .map(|(number, line)| change(number, line) + "\n")
            .collect::<String>()
    };
    let mut files = vec![
        CLEAN.to_uppercase(),
        format!("\u{feff}{CLEAN}"),
        format!("Dear referee,\n\nOrders:\n{CLEAN}\nEnd.\n\nIn haste,\nMelas"),
        CLEAN.replace("inf3", "inf 3").replace("cav2", "cav-2"),
        CLEAN
            .replace("inf3", "Infantry 3")
            .replace("cav2", "cavalry 2"),
        CLEAN
            .replace("2 inf2", "two inf2")
            .replace("35", "Castelc")
            .replace("22", "Marengo"),
        CLEAN
            .replace("2 inf2", "2 × inf2")
            .replace("35", "“Castelceriolo”")
            .replace("22", "Marengo (22)"),
        CLEAN
            .replace("35", "« Castèlceriolo »")
            .replace("22", "22 (‘Marengo’)")
            .replace("via", "via the"),
        each_line(&|_, line| format!("{line}.")),
        each_line(&|_, line| format!("  {line}; # a remark, to 9\n")),
        each_line(&|n, line| format!("{n}. {line}")),
        each_line(&|n, line| format!("({n}) {line}")),
        each_line(&|n, line| format!("{n})\t{line}")),
        each_line(&|n, line| format!("{n} - {line}")),
        each_line(&|n, line| format!("{}) {line}", char::from(96 + n as u8))),
    ];
    files.extend(["\r\n", "\r", "\r\r\n", "\u{2028}"].map(|end| CLEAN.replace('\n', end)));
    files.extend(
        ["\t", "\u{a0}", "\u{202f}", "   ", ", ", " \u{200b}"]
            .map(|space| CLEAN.replace(' ', space)),
    );
    files.extend(
        [" -> ", "->", " --> ", " → ", " => ", " –> ", " into "]
            .map(|to| CLEAN.replace(" to ", to)),
    );
    files.extend(
        ["- ", "* ", "•", "– ", "\u{f0b7}\t"]
            .map(|bullet| each_line(&|_, line| format!("{bullet}{line}"))),
    );
    for file in files {
        assert_eq!(clean(&file), CLEAN, "{file:?}");
    }
}

#[test]
fn plain_english_reads_as_it_is_meant() {
    for (typed, meant) in [
        (
            "move inf3, inf2 and cav2 from Marengo reserve to Marengo F",
            "move inf3 inf2 cav2 from 22 to 31",
        ),
        (
            "move inf2 from the Bridgehead to ¾",
            "move inf2 from 3 to 3/4",
        ),
        (
            "move inf2 from Spinetta to Spinetta facing Spinetta West",
            "move inf2 from 32 to 32/23",
        ),
        (
            "march cav2 from 3 via High road to 4",
            "march cav2 from 3 to 4 via High road",
        ),
        (
            "march cav2 from 3 to 4 via High and then block 12",
            "march cav2 from 3 to 4 via High road then block 12",
        ),
        (
            "assault from 21 into Marengo with all, led by inf3",
            "assault from 21/22 with all led by inf3",
        ),
        (
            "try to bombard from 21/22",
            "bombard from 21/22 if possible",
        ),
        (
            "If we hold Marengo, march cav2 from 3 to 4.",
            "if we hold 22: march cav2 from 3 to 4",
        ),
        ("if blocked then advance", "if blocked: advance"),
        (
            "if blocked then\nstay\notherwise\npause\nendif",
            "if blocked:\nstay\nelse:\npause\nend if",
        ),
        (
            "if the assault wins then cav2 block 31",
            "if we win: then cav2 block 31",
        ),
        ("if we don’t hold 9: pass", "if not we hold 9: pass"),
        ("In Marengo, block with inf2", "in 22: block with inf2"),
        (
            "anywhere if 2 or more attackers then yield",
            "anywhere if attackers at least 2: yield",
        ),
        (
            "anywhere when morale ≤ 5: don't pursue",
            "anywhere if our morale at most 5: no pursuit",
        ),
        (
            "retreat to Barbotta or else Spinetta West",
            "retreat to 30, else retreat to 23",
        ),
        (
            "defend with the guns, otherwise hold fire",
            "defend with artillery, else no artillery",
        ),
        ("say \"Hold\", not \"run\"", "say \"Hold\", not \"run\""),
        ("1. “pass”", "pass"),
        ("Doctrine: Steady!", "anywhere: doctrine steady"),
        (
            "Say: “Bonne chance, Général! #1”",
            "say \"Bonne chance, Général! #1\"",
        ),
    ] {
        assert_eq!(clean(typed), meant);
    }
}

#[test]
fn accents_and_signs_may_be_left_off_a_name() {
    let board = board(&SKIRMISH.replace("\"Ford\"", "\"Hof & Mühle\""));
    for (from, to) in [
        ("Hof & Mühle", "Château"),
        ("hof muhle", "CHATEAU"),
        ("hof", "Cha\u{302}t"),
    ] {
        assert_eq!(
            clean_on(&board, &format!("move all from {from} to {to}")).as_deref(),
            Ok("move all from 4 to 6")
        );
    }
}
