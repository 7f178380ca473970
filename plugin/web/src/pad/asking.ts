// Asks the server what could be cited at the pad's cursor.

import type { MissingWork, Suggestion, SuggestRequest } from "../../../shared/generated/api";
import { placeOf } from "../../../shared/numbering";
import { chosenFilter, searchedPart } from "../scope";
import { call } from "../server";
import { area, chosenFormat } from "./editor";

export const SHOWN = 6;

export interface Question {
  /** This names the words that are asked about. A full stop or a new index does not change it. */
  claim: string;
  /** This is null while the pad is empty. */
  request: SuggestRequest | null;
}

export interface Answer {
  claim: string;
  works: Suggestion[];
  missing: MissingWork[];
  heading: string;
  notices: unknown[];
  nothingFits: boolean;
  isProvisional: boolean;
  isSecondLook: boolean;
}

export function questionAtCursor(): Question {
  const sides = { before: area.value.slice(0, area.selectionEnd), after: area.value.slice(area.selectionEnd) };
  const options = { format: chosenFormat(), limit: SHOWN, filter: chosenFilter() };
  const request = area.value.trim() ? { ...sides, ...options } : null;
  return { claim: JSON.stringify(options) + placeOf(sides), request };
}

export async function answerTo(question: Question, isSecondLook = false): Promise<Answer> {
  const { claim, request } = question;
  if (!request) return noAnswer(question, "Write a sentence to see what you could cite for it.");
  const reply = await call("suggest", { ...request, second_look: isSecondLook });
  const { suggestions: works, nothing_fits: nothingFits, notices, missing } = reply;
  const found = nothingFits ? `Nothing in ${searchedPart()} seems to fit. The nearest:` : "Cite at the cursor";
  const heading = works.length ? found : "There is nothing to suggest here.";
  const isProvisional = reply.provisional && !isSecondLook;
  return { claim, works, missing, heading, notices, nothingFits, isProvisional, isSecondLook };
}

export function noAnswer({ claim }: Question, heading: string, ...notices: unknown[]): Answer {
  return {
    claim,
    works: [],
    missing: [],
    heading,
    notices,
    nothingFits: false,
    isProvisional: false,
    isSecondLook: false,
  };
}
