// What the bridge sends to the editor, and what the editor's parts pass to each other.

declare namespace Editor {
  interface Shape {
    sort: "text" | "number" | "flag" | "choice" | "amount" | "model" | "list" | "map" | "rows" | "effects";
    choices?: Console.Choice[];
    /** Which of the form's `lists` to offer. */
    names?: string;
    model?: string;
    key?: Shape;
    item?: Shape;
  }

  interface Key {
    name: string;
    label: string;
    help: string;
    required: boolean;
    common: boolean;
    usual: string | number | boolean | (string | number)[];
    shape: Shape;
  }

  type Kind = Console.Choice & { model: string };
  type Data = Record<string, any>;

  interface Form {
    model: string;
    models: Record<string, { short: string; keys: Key[] }>;
    effects: Kind[];
    lists: Record<string, Console.Choice[]>;
    value: Data;
    name: string;
    noun: string;
    lede: string;
    is_new: boolean;
    can_delete: boolean;
    can_put_back: boolean;
    first_name: string;
  }

  type Draft = { opened: Data; value: Data; takes: Record<string, boolean>; rules_name: string };
  type Mistake = { place: string; cause: string; is_blank: boolean };
  type Saved = Console.Chosen & { id: string };

  interface Verdict {
    mistakes: Mistake[];
    is_stale: boolean;
    places: (Console.Choice & { taken: boolean })[];
    notes: string[];
    makes_rules?: boolean;
    has_chart?: boolean;
    sentences?: Record<string, string>;
    amounts?: Record<string, Data>;
    saved?: Saved;
  }

  interface Session {
    form: Form;
    /** The places whose tucked-away keys are shown, and the rows that are open. */
    unfolded: Set<string>;
    changed(): void;
    /** `focus` is the key of a control, or the start of one. */
    redraw(focus?: string): void;
    renamed(from: string, to: string): void;
    wasGiven(place: string): boolean;
    /** The id of a list of them. */
    hintsFor(choices: Console.Choice[]): string;
    amountAt(place: string): Promise<Data | undefined>;
    pasteRows(): Promise<void>;
  }

  interface Field {
    shape: Shape;
    slot: import("./slots.js").Slot;
    session: Session;
    label: string;
    key?: Key;
  }

  interface Contents {
    name: string;
    is_own: boolean;
    sections: { id: string; noun: string; title: string; entries: Console.Choice[] }[];
    settings: Console.Choice[];
    own_entries: { section: string; id: string; name: string; state: "added" | "changed" | "deleted" }[];
    changes: { number: number; title: string }[];
  }
}
