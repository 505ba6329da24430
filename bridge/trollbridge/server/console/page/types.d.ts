// What the bridge sends to the console.

declare namespace Console {
  /** Fills `view`. The signal is aborted when the GM leaves it; `detail` follows a slash in the address. */
  type View = (view: HTMLElement, signal: AbortSignal, detail: string) => Promise<void>;

  type Choice = { value: string; label: string };
  type Options = Record<string, string | number | boolean>;

  type Key = { digest: string; origin: string; paired: number };
  type Vtt = { name: string; title: string; steps: string[]; problem: string };
  type Overview = { code: string; expires: number; vtts: Vtt[]; campaigns: Campaign[] };
  type Log = { campaign: Campaign; cards: Card[]; party: Figure[]; problem: string };

  interface Campaign {
    id: string;
    name: string;
    vtt: string;
    rules: string;
    connected: boolean;
    heard: number | null;
    keys: Key[];
  }

  type Wound = { title: string; effects: string; endings: string; grave: boolean };

  interface Figure {
    name: string;
    calling: string;
    side: string;
    hp: number | null;
    max_hp: number | null;
    summary: string;
    wounds: Wound[];
    dead: boolean;
  }

  interface Seated extends Figure {
    address: string;
    can_act: boolean;
    is_out: boolean;
  }

  type Click = { action: string; actor: string; targets: string[]; options: Options; dice?: string };
  type Button = Click & { label: string; gm_only: boolean };

  interface Card {
    id: string;
    kind: "result" | "question" | "refusal" | "notice";
    gm: string;
    public: string;
    buttons: Button[];
    question: string;
    default: string;
    at: number | null;
    undone: boolean;
  }

  interface OptionForm {
    id: string;
    label: string;
    kind: "flag" | "number" | "text" | "choice";
    choices: Choice[];
    preset: string;
    required: boolean;
    rare: boolean;
  }

  interface ActionForm {
    id: string;
    label: string;
    help: string;
    group: string;
    actor: boolean;
    helper: boolean;
    targets: "none" | "one" | "many" | "everyone";
    options: OptionForm[];
  }

  interface OfRules {
    ruleset: string;
    addons: string[];
    all_rulesets: Choice[];
    all_addons: Choice[];
  }

  interface Table extends OfRules {
    cast: string;
    all_casts: Choice[];
    round: number;
    turn: string;
    tokens: Seated[];
    cards: Card[];
    actions: ActionForm[];
  }
}
