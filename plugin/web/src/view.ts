import type { Place } from "./address";

/** A view is what the page shows at `#/<name>`. Each is listed in `views/index.ts`. */
export interface View {
  /** This is also the id of its section, which is made if index.html has none. */
  name: string;
  /** This names its link in the header, and the browser's tab. */
  label: string;
  /** A view that belongs under another has no link of its own. */
  under?: string;
  /** Its link is in the second group, with those that tend the library and CiteCue itself. */
  isUpkeep?: boolean;
  /** It heeds the header's collection, which is then a part of its address. */
  isScoped?: boolean;
  /** This is the id of the element that has the focus when it opens. The default is its section. */
  focus?: string;
  /** It is called once, when the page starts. */
  setUp?(section: HTMLElement): void;
  /**
   * Draws the view. It is called when the view opens, and again whenever its address or the index changes, or a paper
   * has been corrected. The scroll position is restored once what it returns has settled.
   */
  show(place: Place): unknown;
  /** It takes the files that are dropped while the view is open, which else go to the pad or to Fill. */
  onDrop?(transfer: DataTransfer): void;
}
