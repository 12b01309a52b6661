use fastrand::Rng;

use super::*;

const RULES: BlocRules = BlocRules { min_accounts: 3, min_shared_votes: 5 };

/// Voters by name, each with a vote or none in every challenge.
#[derive(Default)]
struct Group(Vec<(String, Vec<Option<bool>>)>);

impl Group {
    /// Adds voters who each take the line's side, but for their own mistakes.
    fn add(&mut self, rng: &mut Rng, name: &str, count: usize, line: &[bool], mistakes: f64) -> &mut Self {
        for _ in 0..count {
            let votes = line.iter().map(|&side| Some(side != (rng.f64() < mistakes))).collect();
            self.0.push((format!("{name}{:03}", self.0.len()), votes));
        }
        self
    }

    /// Adds a last challenge, in which each votes as their name says.
    fn then(&mut self, side: impl Fn(&str) -> Option<bool>) -> String {
        self.0.iter_mut().for_each(|(name, votes)| votes.push(side(name)));
        format!("c{:03}", self.0[0].1.len() - 1)
    }

    /// Takes away the votes of those so named, where `is_absent` says so.
    fn absent(&mut self, start: &str, mut is_absent: impl FnMut(usize) -> bool) -> &mut Self {
        for (_, votes) in self.0.iter_mut().filter(|voter| voter.0.starts_with(start)) {
            votes.iter_mut().enumerate().for_each(|(place, vote)| *vote = vote.filter(|_| !is_absent(place)));
        }
        self
    }

    fn votes(&self) -> Vec<(String, String, bool)> {
        let of = |(name, votes): &(String, Vec<Option<bool>>)| -> Vec<_> {
            let cast = votes.iter().enumerate().filter_map(|(place, vote)| Some((place, (*vote)?)));
            cast.map(|(place, side)| (name.clone(), format!("c{place:03}"), side)).collect()
        };
        let mut votes: Vec<_> = self.0.iter().flat_map(of).collect();
        votes.sort_by(|a, b| a.1.cmp(&b.1));
        votes
    }

    fn history(&self) -> History {
        History::new(self.votes())
    }

    fn flagged(&self) -> Vec<String> {
        self.history().blocs(RULES).into_iter().flat_map(|bloc| bloc.members).collect()
    }

    fn named(&self, start: &str) -> Vec<String> {
        self.0.iter().map(|voter| voter.0.clone()).filter(|name| name.starts_with(start)).collect()
    }
}

fn answers(rng: &mut Rng, count: usize) -> Vec<bool> {
    (0..count).map(|_| rng.bool()).collect()
}

/// The same answers, but for the first few.
fn against(answers: &[bool], count: usize) -> Vec<bool> {
    answers.iter().enumerate().map(|(place, &side)| side != (place < count)).collect()
}

fn seeds() -> impl Iterator<Item = Rng> {
    (0..8).map(Rng::with_seed)
}

fn rigged(rng: &mut Rng, mistakes: f64) -> Group {
    let (truth, mut group) = (answers(rng, 12), Group::default());
    group.add(rng, "honest", 8, &truth, mistakes).add(rng, "ring", 4, &against(&truth, 8), 0.0);
    group
}

fn two_camps(rng: &mut Rng, sizes: [usize; 2]) -> Group {
    let (line, mut group) = (answers(rng, 30), Group::default());
    group.add(rng, "left", sizes[0], &line, 0.12).add(rng, "right", sizes[1], &against(&line, 15), 0.12);
    group
}

#[test]
fn people_who_agree_on_plain_answers_are_no_bloc() {
    for mut rng in seeds() {
        for (careful, careless, challenges) in [(5, 0, 40), (3, 2, 40), (9, 3, 8), (12, 3, 100), (4, 20, 60)]
        {
            let (truth, mut group) = (answers(&mut rng, challenges), Group::default());
            group
                .add(&mut rng, "careful", careful, &truth, 0.0)
                .add(&mut rng, "careless", careless, &truth, 0.2);
            assert_eq!(group.flagged(), [""; 0], "{careful} careful and {careless} careless");
        }
    }
}

#[test]
fn a_majority_is_no_bloc_for_being_always_opposed() {
    let mut rng = Rng::with_seed(1);
    let (truth, mut group) = (answers(&mut rng, 50), Group::default());
    group.add(&mut rng, "honest", 5, &truth, 0.0).add(&mut rng, "contrary", 2, &against(&truth, 50), 0.0);
    assert_eq!(group.flagged(), [""; 0]);
}

#[test]
fn a_few_who_shared_two_mistakes_are_no_bloc() {
    for mut rng in seeds() {
        let (truth, mut group) = (answers(&mut rng, 20), Group::default());
        group.add(&mut rng, "right", 12, &truth, 0.02).add(&mut rng, "fooled", 3, &against(&truth, 2), 0.0);
        assert_eq!(group.flagged(), [""; 0]);
    }
}

#[test]
fn a_camp_of_like_minded_people_is_no_bloc() {
    for mut rng in seeds() {
        for sizes in [[6, 6], [20, 8], [60, 15]] {
            assert_eq!(two_camps(&mut rng, sizes).flagged(), [""; 0], "{sizes:?}");
        }
    }
}

#[test]
fn a_ring_in_a_small_group_is_found_with_nobody_else() {
    for mut rng in seeds() {
        let group = rigged(&mut rng, 0.05);
        assert_eq!(group.flagged(), group.named("ring"));
    }
}

#[test]
fn copies_of_one_partisan_are_found_inside_the_camp_though_they_skip_votes() {
    for mut rng in seeds() {
        let (line, mut group) = (answers(&mut rng, 60), Group::default());
        group.add(&mut rng, "left", 50, &line, 0.15).add(&mut rng, "right", 30, &against(&line, 30), 0.15);
        let model: Vec<bool> =
            line.iter().enumerate().map(|(place, &side)| side != (place % 5 == 0)).collect();
        group.add(&mut rng, "ring", 10, &model, 0.0);
        group.absent("", |_| rng.f64() >= 0.8);
        assert_eq!(group.flagged(), group.named("ring"));
    }
}

#[test]
fn somebody_who_met_a_ring_in_half_of_its_votes_is_not_counted_into_it() {
    for mut rng in seeds() {
        let (truth, mut group) = (answers(&mut rng, 40), Group::default());
        let line = against(&truth, 12);
        group.add(&mut rng, "honest", 40, &truth, 0.05).add(&mut rng, "ring", 6, &line, 0.0);
        group.add(&mut rng, "bystander", 1, &line, 0.0).absent("bystander", |place| place >= 22);
        assert_eq!(group.flagged(), group.named("ring"));
    }
}

/// Two camps that miss two challenges in five, and some more who never leave the first camp's line.
fn with_faithful(rng: &mut Rng, count: usize, divisive: usize) -> Group {
    let (line, mut group) = (answers(rng, 40), Group::default());
    group.add(rng, "left", 50, &line, 0.05).add(rng, "right", 40, &against(&line, divisive), 0.05);
    group.absent("", |_| rng.f64() < 0.4).add(rng, "faithful", count, &line, 0.0);
    group
}

#[test]
fn copies_that_keep_to_a_line_are_found_by_sitting_out_the_same_challenges() {
    for mut rng in seeds() {
        let mut group = with_faithful(&mut rng, 8, 20);
        assert_eq!(group.absent("faithful", |place| place % 3 == 1).flagged(), group.named("faithful"));
    }
}

#[test]
fn newcomers_a_few_specialists_and_a_team_on_plain_answers_are_no_bloc() {
    for mut rng in seeds() {
        let newcomers = with_faithful(&mut rng, 8, 40).absent("faithful", |place| place < 25).flagged();
        let specialists = with_faithful(&mut rng, 4, 20).absent("faithful", |place| place % 3 == 1).flagged();
        let team = with_faithful(&mut rng, 8, 0).absent("faithful", |place| place % 3 == 1).flagged();
        assert_eq!([newcomers, specialists, team], [[""; 0]; 3]);
    }
}

#[test]
fn always_backing_the_challenger_is_a_bloc_only_for_those_who_also_turn_up_together() {
    for mut rng in seeds() {
        let (truth, mut group) = (answers(&mut rng, 80), Group::default());
        group.add(&mut rng, "honest", 60, &truth, 0.1).add(&mut rng, "backer", 4, &[true; 80], 0.0);
        assert_eq!(group.flagged(), group.named("backer"));
        assert_eq!(group.absent("", |_| rng.bool()).flagged(), [""; 0]);
    }
}

#[test]
fn a_bloc_counts_in_a_challenge_only_where_enough_of_it_took_one_side() {
    let mut group = rigged(&mut Rng::with_seed(1), 0.0);
    let three = group.then(|name| (name != "ring008").then_some(name.starts_with("ring")));
    let two = group.then(|name| (name < "ring010").then_some(true));
    let history = group.history();
    let found = history.blocs_in(&three, RULES);
    assert_eq!(
        found,
        [Bloc { members: group.named("ring")[1..].to_vec(), shared_votes: 13, unusual_votes: 9 }]
    );
    assert_eq!(history.blocs_in(&two, RULES), []);
    assert_eq!(history.blocs_in("unheard of", RULES), []);
    assert_eq!(history.blocs(BlocRules { min_accounts: 5, ..RULES }), []);
    assert_eq!(history.blocs(BlocRules { min_shared_votes: 15, ..RULES }), []);
}

#[test]
fn the_order_of_voters_and_a_second_vote_change_nothing() {
    let mut rng = Rng::with_seed(2);
    let group = rigged(&mut rng, 0.05);
    let mut votes = group.votes();
    rng.shuffle(&mut votes);
    votes.sort_by(|a, b| a.1.cmp(&b.1));
    votes.extend(group.votes().into_iter().map(|(voter, challenge, _)| (voter, challenge, true)));
    assert_eq!(History::new(votes).blocs(RULES), group.history().blocs(RULES));
}

#[test]
fn next_to_no_history_gives_no_finding() {
    for votes in [vec![], vec![("a", "c", true)], vec![("a", "c", true), ("b", "c", true), ("d", "c", true)]]
    {
        let history = History::new(votes);
        assert_eq!(history.blocs_in("c", BlocRules { min_accounts: 0, min_shared_votes: 0 }), []);
        assert_eq!(history.bridging("c"), Bridging::default());
    }
}

#[test]
fn bridging_tells_how_each_camp_voted() {
    use BridgingFinding::*;
    for mut rng in seeds() {
        for (left, right, finding) in
            [(true, true, AgreeWithChallenger), (false, false, AgreeWithVerdict), (true, false, Divided)]
        {
            let mut group = two_camps(&mut rng, [12, 6]);
            let last = group.then(|name| Some(if name.starts_with("left") { left } else { right }));
            let bridging = group.history().bridging(&last);
            assert_eq!((bridging.finding, bridging.compared), (finding, 30));
            // Somebody's mistakes may put them in the other camp.
            for (camp, (size, side)) in bridging.camps.iter().zip([(12, left), (6, right)]) {
                assert!(camp.voters.abs_diff(size) <= 1, "{bridging:?}");
                assert!(camp.for_challenger.abs_diff(if side { size } else { 0 }) <= 1, "{bridging:?}");
            }
            assert!((12..=17).contains(&bridging.opposed), "{bridging:?}");
        }
    }
}

#[test]
fn bridging_is_unknown_without_camps_or_with_one_camp_absent() {
    for mut rng in seeds() {
        for mistakes in [0.0, 0.2, 0.5] {
            let (truth, mut group) = (answers(&mut rng, 20), Group::default());
            let last = group.add(&mut rng, "voter", 15, &truth, mistakes).then(|_| Some(true));
            assert_eq!(group.history().bridging(&last), Bridging::default(), "{mistakes}");
        }
        let mut group = two_camps(&mut rng, [12, 6]);
        let last = group.then(|name| (name < "right014").then_some(true));
        assert_eq!(group.history().bridging(&last), Bridging::default());
    }
}
