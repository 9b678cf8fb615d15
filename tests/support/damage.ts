import fc from "fast-check";

const JUNK = [
  ...["", ...'[](){}"\\,:;=\r\n&^/.\uFEFF'],
  ...["\\u0000", "null", "Array[", "SubResource(", "[node]", "\n=======\n"],
];

/** The text with a few stretches cut out or typed over. */
export function damaged(sample) {
  const edit = fc.tuple(fc.nat(sample.length), fc.nat(12), fc.constantFrom(...JUNK));
  return fc
    .array(fc.noBias(edit), { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut),
        sample,
      ),
    );
}

const ODD_VALUES = [
  ...["null", "true", "-1", "0", "1e308", "nan", "inf", '""', '"__proto__"', "[]", "[null, 1]"],
  ...["{}", "Color(1, 1, 1, 1)", "Vector3(nan, 0, inf)", "Vector3(0, 0, 0)", 'NodePath("..")'],
  ...["PackedVector3Array()", "PackedStringArray(1)", `Transform3D(${Array(12).fill(0)})`],
];

/** A scene that still parses, as after a bad merge: lines lost, repeated or given the wrong value. */
export function muddled(sample) {
  const lines = sample.split("\n").filter((line) => line !== "");
  const values = lines.flatMap((line) => /^\w+ = (.*[^{[])$/.exec(line)?.[1] ?? []);
  const place = fc.nat(lines.length - 1);
  const value = fc.oneof(fc.constantFrom(...ODD_VALUES), fc.constantFrom(...values));
  const edit = fc.tuple(fc.nat(5), place, place, value);
  return fc.array(fc.noBias(edit), { minLength: 1, maxLength: 4 }).map((edits) => {
    const edited = [...lines];
    for (const [kind, at, other, given] of edits) {
      if (kind === 0) edited[at] = "";
      else if (kind === 1) edited[at] += `\n${lines[other]}`;
      else edited[at] = edited[at].replace(/^(\w+) = .*/, (_, key) => `${key} = ${given}`);
    }
    return edited.join("\n");
  });
}
