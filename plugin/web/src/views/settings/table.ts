// Words each setting and its choices.

import type { Settings } from "../../../../shared/generated/api";
import { anyOf, oneOf } from "./controls";
import type { Setting } from "./setting";

const BIBLIOGRAPHY = /\.(bib|bibtex|ris|nbib|xml|enw|json|ya?ml|txt)$/i;

function libraryChoices({ library, zotero_folder, has_zotero_key }: Settings) {
  const key = has_zotero_key ? "It uses the key in ZOTERO_API_KEY." : "It needs a key in ZOTERO_API_KEY at the start.";
  const options = [
    ...(zotero_folder ? [{ value: zotero_folder, label: "Zotero on this computer", hint: zotero_folder }] : []),
    { value: "zotero:local", label: "The running Zotero, through its local API", hint: "Zotero must be open." },
    { value: "zotero:web", label: "Your library on zotero.org", hint: key },
    { value: "sample", label: "The sample", hint: "A few papers, to try CiteCue." },
  ];
  return oneOf("library", library, options, {
    label: "A file or folder",
    hint: "A .bib, .ris or other exported file, a folder of PDFs, or Zotero's data folder.",
    takesFile: (name) => BIBLIOGRAPHY.test(name),
  });
}

export const SETTINGS: Setting[] = [
  {
    name: "library",
    title: "Library",
    about: "These are the papers that CiteCue searches and suggests. It only reads them, and follows their changes.",
    cost: "Another library is indexed from the start.",
    draw: libraryChoices,
  },
  {
    name: "leave_out",
    title: "Leave out",
    about: "Nothing in a ticked collection or library is indexed, nor are its notes.",
    cost: "What you untick is indexed again.",
    draw: ({ leave_out, can_leave_out }) => anyOf(leave_out, can_leave_out, "This library has no collections."),
  },
  {
    name: "manuscripts",
    title: "Your earlier papers",
    about: "CiteCue learns from how you have cited in them, which improves its suggestions.",
    draw: ({ manuscripts }) =>
      oneOf("manuscripts", manuscripts, [{ value: "", label: "None" }], { label: "A folder of manuscripts" }),
  },
  {
    name: "encoder",
    title: "Language",
    about: "This picks the model that reads your papers, which is called the encoder.",
    cost: "A change means indexing the whole library again.",
    draw: ({ encoder }) =>
      oneOf(
        "encoder",
        encoder,
        [
          { value: "english", label: "English", hint: "It is the best if you read and write in English." },
          { value: "multilingual", label: "Many languages" },
        ],
        { label: "Another model", hint: "Its folder, or its name on huggingface.co. Suggestions get no confidence." },
      ),
  },
  {
    name: "judge",
    title: "Judging claims",
    about: "A second model tells whether a paper supports or contradicts your sentence. It runs on this computer.",
    draw: ({ judge }) =>
      oneOf(
        "judge",
        judge,
        [
          { value: "on", label: "On", hint: "The model is downloaded once." },
          { value: "off", label: "Off", hint: "A check then misses findings that you have reversed." },
        ],
        { label: "On, from a copy of the model", hint: "For a computer that is offline." },
      ),
  },
  {
    name: "filing",
    title: "Proposing collections",
    about: "This is how CiteCue learns which collection an unfiled paper belongs in.",
    draw: ({ filing }) =>
      oneOf("filing", filing, [
        { value: "kernel", label: "The usual way", hint: "kernel" },
        { value: "neighbours", label: "By the most similar papers", hint: "neighbours" },
        { value: "logistic", label: "By logistic regression", hint: "logistic" },
        { value: "gcn", label: "By a graph network, which is slow", hint: "gcn" },
      ]),
  },
  {
    name: "coresc",
    title: "Finer labels for sentences",
    about: "CoreSC adds eleven labels, such as Hypothesis and Experiment. They are for non-commercial use only.",
    cost: "Turning them on means reading every paper again.",
    draw: ({ coresc }) =>
      oneOf("coresc", coresc, [{ value: "", label: "Off" }], {
        label: "On, from a folder",
        hint: "It is the folder “coresc” of CiteCue's source.",
      }),
  },
];
