"""Learns the weights by which the referee judges the gist of a sentence: `make gist`.

Each file in `training/gist` holds model-written examples of one aim. To teach it a wording, add a line there.
"""

import json
from collections import Counter
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from pbem.kit.setups import make_setup
from pbem.referee.incoming.english.gist import WEIGHTS, Aim, features, stems
from pbem_trojan_war import TrojanWar

EXAMPLES = Path(__file__).with_suffix("")
_LEAST_WEIGHT = 0.12
"""Smaller ones would make the file many times as long, and change little."""


def vocabulary(sentences: list[str]) -> set[str]:
    """Without the names of heroes, so that the weights serve any game."""
    cards = TrojanWar(make_setup(TrojanWar.spec)).components.cards.values()
    names = {stem for card in cards for stem in stems(card.name)[:1]}
    counts = Counter(stem for sentence in sentences for stem in set(stems(sentence)))
    return {stem for stem, count in counts.items() if count > 1} - names


def learn(examples: list[tuple[str, Aim]]) -> dict[str, dict[str, float]]:
    known = vocabulary([sentence for sentence, _ in examples])
    rows = [features(sentence, known) for sentence, _ in examples]
    counts = Counter(feature for row in rows for feature in row)
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform({name: row[name] for name in row if counts[name] > 1} for row in rows)
    model = LogisticRegression(C=3, fit_intercept=False, max_iter=500).fit(table, [aim.value for _, aim in examples])
    weights = {}
    for feature, column in zip(vectorizer.feature_names_, model.coef_.T, strict=True):
        pairs = zip(model.classes_, column, strict=True)
        kept = {str(aim): round(float(weight), 2) for aim, weight in pairs if abs(weight) >= _LEAST_WEIGHT}
        if kept or feature in known:
            weights[feature] = kept
    return weights


def main() -> None:
    examples = [(line, aim) for aim in Aim for line in (EXAMPLES / f"{aim}.txt").read_text("utf-8").splitlines()]
    weights = learn(examples)
    lines = (f"{json.dumps(name)}:{json.dumps(row, separators=',:')}" for name, row in weights.items())
    WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"{len(examples)} examples gave {sum(map(len, weights.values()))} weights.")


if __name__ == "__main__":
    main()
