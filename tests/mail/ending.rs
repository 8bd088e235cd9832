//! A season that the moderator ends before its time.

use super::club::{CLOCK, Club, GAME, JOIN, has};

#[test]
fn a_season_that_is_ended_opens_no_round_and_its_open_games_count() {
    let mut club = Club::playing(&format!("{CLOCK} --system double-round-robin"));
    club.command("league end judge --reason 'Too few are left'");
    has(&club.last("bob"), "Its open games go on, and count");
    has(&club.last("bob"), "Too few are left");
    club.play("ann", "resign");
    assert_eq!(club.folder.list("judge/games").len(), 1);
    has(&club.last("bob"), "final standings");
    assert_eq!(club.table()[0], ("Bob Sample".to_owned(), 1.0));
    club.run("league end judge --reason Again")
        .fails(1, "no such season is running");
}

#[test]
fn a_season_that_is_called_off_annuls_its_games_here_and_elsewhere() {
    let mut club = Club::new(None, &["bob", "cat", "dan"]);
    club.add("ann", "--key austrian.key.pub --runs-referee");
    club.start(CLOCK);
    let before = club.folder.read("judge/league/season-1.toml");
    for reason in ["''", "'Ask ann@game.test'"] {
        let ran = club.run(&format!("league end judge --annul --reason {reason}"));
        assert_ne!(ran.status, 0);
        assert_eq!(club.folder.read("judge/league/season-1.toml"), before);
    }
    club.command("league end judge --annul --reason 'The wrong battle'");
    for name in ["ann", "bob", "cat", "dan"] {
        assert_eq!(club.count(name, "The season ends early"), 1);
    }
    club.until("03-20 12:00");
    assert_eq!(club.folder.json("league standings judge")["finished"], true);
    assert!(club.table().iter().all(|(_, points)| *points == 0.0));
    assert_eq!(club.folder.list("judge/games").len(), 1);
}

#[test]
fn of_two_running_seasons_only_the_one_that_is_named_is_ended() {
    let mut club = Club::new(None, &["ann", "bob"]);
    club.start(CLOCK);
    club.command("league start judge Autumn --scenario skirmish.toml");
    club.run("league end judge --annul --reason Sample")
        .fails(1, "say which with --season");
    club.command("league end judge --annul --season autumn --reason Sample");
    let is_over = |season| {
        club.folder
            .json(&format!("league standings judge --season {season}"))["finished"]
            == true
    };
    assert_eq!([1, 2].map(is_over), [false, true]);
}

#[test]
fn a_season_that_was_started_by_mistake_hides_nothing_of_the_true_one() {
    let mut club = Club::new(None, &["ann", "bob"]);
    club.start(CLOCK);
    let true_game = club.code("ann");
    club.command("league start judge Mistake --scenario skirmish.toml");
    let join = club.orders("ann", JOIN);
    club.command("league end judge --annul --season Mistake --reason Sample");
    club.deliver(&join);
    has(&club.last("ann"), "The game is over");
    has(&club.last("ann"), "If you meant one of your running games");
    has(&club.last("ann"), &true_game);

    let assert_true_one_is_shown = |club: &Club| {
        let shown = club.run("league standings judge").ok();
        assert_eq!(shown, club.run("league standings judge --season 1").ok());
        let front_page = club.folder.read("judge/site/index.html");
        assert_eq!(front_page, club.folder.read("judge/site/season-1.html"));
    };
    assert_true_one_is_shown(&club);
    club.command(&format!("moderate {GAME} forfeit bob --reason Sample"));
    assert_eq!(club.folder.json("league standings judge")["finished"], true);
    assert_true_one_is_shown(&club);
}
