//! Figures and months.

use assize_record::Language;
use assize_text::{figures, months};

fn values(text: &str, language: Language) -> Vec<f64> {
    figures(text, language).into_iter().map(|figure| figure.value).collect()
}

#[test]
fn each_language_has_its_separators() {
    assert_eq!(values("1,200.5 and 1.200 and 1,200 and 0.05", Language::EN), [1200.5, 1.2, 1200.0, 0.05]);
    assert_eq!(values("1.200,5 e 1.200 e 3,15 e 2.5", Language::IT), [1200.5, 1200.0, 3.15, 2.5]);
    assert_eq!(
        values("12.03.2020, 2020-03-12, 10-20, -5", Language::EN),
        [12.0, 3.0, 2020.0, 2020.0, 3.0, 12.0, 10.0, 20.0, -5.0]
    );
}

#[test]
fn words_scale_and_spell_numbers() {
    assert_eq!(
        values("8.2 million, $4bn, twenty-one, one or two, two hundred", Language::EN),
        [8.2e6, 4e9, 21.0, 200.0]
    );
    assert_eq!(
        values("3 milioni, un miliardo, ventitré, duemilacento, Milano", Language::IT),
        [3e6, 1e9, 23.0, 2100.0]
    );
}

#[test]
fn digits_in_names_are_no_figures() {
    assert_eq!(values("E3, COVID-19, p53, 5G and H1N1 in the 1990s", Language::EN), [1990.0]);
}

#[test]
fn a_figure_has_its_range_and_unit() {
    let text = "Il 45 per cento di 3 milioni di persone fa 5km, il 7%.";
    let found = figures(text, Language::IT);
    let seen: Vec<_> = found.iter().map(|f| (&text[f.range.clone()], f.unit.as_deref().unwrap())).collect();
    assert_eq!(seen, [("45 per cento", "%"), ("3 milioni", "persone"), ("5km", "km"), ("7%", "%")]);
}

#[test]
fn may_and_march_are_months_only_in_dates() {
    assert_eq!(months("Theresa May may march in March, on 4 May, Sept. 9 or a luglio"), [3, 5, 9, 7]);
}
