// The heading under which people see each technique. Most names need only lose their hyphen.

const HEADINGS = {
  count: "counting",
  "group-full": "no more may join",
  "group-grows": "the group must grow",
  joined: "staying in one piece",
  value: "what the rule allows",
};

export function headingOf(technique) {
  return HEADINGS[technique] ?? technique.replaceAll("-", " ");
}
