//! What some number of an item are called: as the pack says, or else by the usual rules of English or French.

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use tomlquest_engine::pack::Item;
use unic_langid::LanguageIdentifier;

use super::Words;
use super::language::{ENGLISH, is_in};

/// Nouns that stay as they are, since they are measured and not counted, or are plural already.
const UNCHANGED: &str = "ale ammo ammunition armor armour bait barley bread bronze cash cattle cheese children clay cloth coal \
    copper corn cotton deer dice dirt dust energy equipment essence experience feet fish flax flour food fruit fuel fur \
    furniture gear geese glass gold grain gravel gunpowder hay hemp honey hp ice ink iron jewellery jewelry junk lavender \
    lead leather loot lumber magic mail mana meat men mice milk mithril money mp mud oil ore paper people platinum powder \
    rice salmon salt sand scrap seaweed sheep silk silver slime soup steel straw sugar sulfur sulphur tea teeth timber tin \
    trout venom water wax wheat wine wood wool xp yen argent blé charbon chanvre cuir cuivre eau fer lait or sable viande";
/// Endings, and what each becomes. The first that fits is used.
const ENGLISH_ENDINGS: &str = "knife>knives wife>wives life>lives leaf>leaves loaf>loaves thief>thieves sheaf>sheaves lf>lves \
    scarf>scarves dwarf>dwarves hoof>hooves staff>staves tooth>teeth foot>feet goose>geese mouse>mice louse>lice \
    child>children talisman>talismans human>humans shaman>shamans man>men fish>fish wood>wood fungus>fungi cactus>cacti \
    potato>potatoes tomato>tomatoes mango>mangoes hero>heroes echo>echoes stomach>stomachs ss>sses us>uses s>s x>xes \
    z>zes ch>ches sh>shes ay>ays ey>eys oy>oys uy>uys y>ies >s";
const FRENCH_ENDINGS: &str = "s>s x>x z>z bleu>bleus pneu>pneus au>aux eu>eux bijou>bijoux caillou>cailloux chou>choux \
    hibou>hiboux corail>coraux al>aux >s";
/// What follows one of these is no part of the noun.
const LINKS: &str = "of with from for in on à au aux de du des en pour sans sur";

fn inflected(word: &str, endings: &str) -> String {
    let lower = word.to_lowercase();
    let is_listed = UNCHANGED.split(' ').any(|it| it == lower);
    if is_listed
        || word.chars().count() < 3
        || word.chars().any(|c| !c.is_alphabetic() && c != '-')
        || !word.ends_with(char::is_lowercase)
    {
        return word.to_owned();
    }
    let mut rules = endings.split(' ').filter_map(|rule| rule.split_once('>'));
    let (from, to) = rules.find(|(from, _)| lower.ends_with(from)).unwrap_or_default();
    let shared = from.bytes().zip(to.bytes()).take_while(|(one, other)| one == other).count();
    format!(
        "{}{}",
        &word[..word.floor_char_boundary(word.len() - (from.len() - shared))],
        &to[shared..]
    )
}

/// In English the last word of the noun changes, and in French each.
fn guessed(name: &str, is_french: bool) -> String {
    let words = Vec::from_iter(name.split(' '));
    let is_past = |word: &&str| {
        LINKS.split(' ').any(|it| it == *word)
            || !word.starts_with(char::is_alphabetic)
            || ["d'", "d’"].iter().any(|it| word.starts_with(it))
            || word.chars().all(|c| "IVX".contains(c))
    };
    let end = words.iter().skip(1).position(is_past).map_or(words.len(), |it| it + 1);
    let is_measured = is_french && inflected(words[0], FRENCH_ENDINGS) == words[0];
    let each = |(nth, word): (usize, &&str)| match is_french {
        true if nth < end && !is_measured => inflected(word, FRENCH_ENDINGS),
        false if nth + 1 == end => inflected(word, ENGLISH_ENDINGS),
        _ => (*word).to_owned(),
    };
    Vec::from_iter(words.iter().enumerate().map(each)).join(" ")
}

fn category(language: &str, count: u64) -> &'static str {
    let rules = |tag: &str| {
        PluralRules::create(tag.parse::<LanguageIdentifier>().ok()?, PluralRuleType::CARDINAL).ok()
    };
    let rules =
        rules(language).or_else(|| rules(language.split('-').next()?)).or_else(|| rules(ENGLISH));
    match rules.and_then(|it| it.select(count).ok()).unwrap_or(PluralCategory::OTHER) {
        PluralCategory::ZERO => "zero",
        PluralCategory::ONE => "one",
        PluralCategory::TWO => "two",
        PluralCategory::FEW => "few",
        PluralCategory::MANY => "many",
        PluralCategory::OTHER => "other",
    }
}

/// The kinds of number that a language tells apart.
pub fn plural_forms(language: &str) -> Vec<&'static str> {
    let mut forms = Vec::new();
    for count in [1, 2, 3, 5, 6, 11, 20, 100, 0, 1_000_000] {
        let form = category(language, count);
        forms.extend((!forms.contains(&form)).then_some(form));
    }
    forms
}

impl Words {
    /// An item's name as it stands after a number.
    pub fn name_for(&self, item: &Item, count: impl Into<u64>) -> String {
        let (source, name) = item.about.name.first_of(&self.texts);
        let language = Some(source).filter(|it| !it.is_empty()).or(self.pack_language.as_deref());
        let category = category(language.unwrap_or(ENGLISH), count.into());
        let form = |category: &str| {
            item.plurals.iter().find(|it| it.language == source && it.category == category)
        };
        match (form(category).or(form("other").filter(|_| category != "one")), language) {
            (Some(form), _) => form.text.clone(),
            _ if category == "one" => name.to_owned(),
            (None, Some(tag)) if is_in(tag, ENGLISH) || is_in(tag, "fr") => {
                guessed(name, is_in(tag, "fr"))
            }
            // A pack that names no language is taken for English only where it looks so.
            (None, None) if name.is_ascii() && is_in(&self.order[0], ENGLISH) => {
                guessed(name, false)
            }
            (None, _) => name.to_owned(),
        }
    }
}

#[cfg(test)]
#[test]
fn names_are_made_plural_by_the_usual_rules() {
    let english = "Knife/Knives, Key/Keys, Ruby/Rubies, Torch/Torches, Gold/Gold, Gold coin/Gold coins, Boots/Boots, \
        Potion of healing/Potions of healing, Potion II/Potions II, Wolf/Wolves, TNT/TNT, Herb (red)/Herbs (red)";
    let french = "Potion de soin/Potions de soin, Épée longue/Épées longues, Marteau/Marteaux, Bois/Bois, Cristal/Cristaux";
    for (pairs, is_french) in [(english, false), (french, true)] {
        for (one, several) in pairs.split(", ").filter_map(|pair| pair.split_once('/')) {
            assert_eq!(guessed(one, is_french), several);
        }
    }
}
