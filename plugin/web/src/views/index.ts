// Lists the views, in the order of their links. The first opens when the address names none.

import type { View } from "../view";
import { checkView } from "./check";
import { duplicatesView } from "./duplicates";
import { fillView } from "./fill";
import { guessesView } from "./guesses";
import { mapView } from "./map";
import { missingView } from "./missing";
import { problemsView } from "./problems";
import { tablesView } from "./reviews/list";
import { tableView } from "./reviews/table";
import { searchView } from "./search";
import { settingsView } from "./settings";
import { unfiledView } from "./unfiled";
import { writeView } from "./write";

// biome-ignore format: A line for each view is easier to add to.
export const VIEWS: View[] = [
  writeView,
  searchView,
  tablesView,
  tableView,
  mapView,
  checkView,
  fillView,
  missingView,
  unfiledView,
  duplicatesView,
  guessesView,
  settingsView,
  problemsView,
];
