// Reads and writes the page's addresses, such as #/search?q=naps&move=result and #/paper/<id>.

export interface Place {
  view: string;
  /** This is what follows the view's name, such as a paper's id. */
  id: string;
  params: URLSearchParams;
}

/** A list gives its parameter once for each entry, and an empty value is left out. */
export type Params = Record<string, string | readonly string[] | null | undefined>;

/** Returns the place that an address names. The slash after the # may be left out. */
export function placeAt(address: string): Place {
  const [, view = "", id = "", query = ""] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(address) ?? [];
  return { view, id: decoded(id), params: new URLSearchParams(query) };
}

export function addressOf(view: string, params: Params | URLSearchParams = {}, id = ""): string {
  const query = String(params instanceof URLSearchParams ? params : changed(new URLSearchParams(), params));
  return `#/${view}${id && `/${encodeURIComponent(id)}`}${query && `?${query}`}`;
}

/** Returns the address with these parameters in place of its own of the same names. */
export function withParams(address: string, changes: Params): string {
  const { view, id, params } = placeAt(address);
  return addressOf(view, changed(params, changes), id);
}

function changed(params: URLSearchParams, changes: Params) {
  for (const [name, given] of Object.entries(changes)) {
    params.delete(name);
    for (const value of [given].flat()) if (value) params.append(name, value);
  }
  return params;
}

function decoded(text: string) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // Someone has typed a lone per cent sign.
  }
}
