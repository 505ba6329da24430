// What the bridge sends to the console.

declare namespace Console {
  /** Fills `view`. The signal is aborted when the GM leaves it; `detail` follows a slash in the address. */
  type View = (view: HTMLElement, signal: AbortSignal, detail: string) => Promise<void>;

  type Choice = { value: string; label: string };
  type Options = Record<string, string | number | boolean>;

  type Key = { digest: string; origin: string; paired: number };
  type Vtt = { name: string; title: string; steps: string[]; problem: string };
  type Overview = { code: string; expires: number; vtts: Vtt[]; campaigns: Campaign[] };
  type Log = { campaign: Campaign; cards: Card[]; party: Member[]; problem: string };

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
    is_monster: boolean;
    hp: number | null;
    max_hp: number | null;
    summary: string;
    wounds: Wound[];
    dead: boolean;
  }

  interface Member extends Figure {
    address: string;
  }

  interface Seated extends Member {
    remedy: string;
    /** By action and option, the lists that depend on who acts. */
    choices: Record<string, Record<string, Choice[]>>;
    can_act: boolean;
    is_out: boolean;
  }

  interface Click {
    action: string;
    actor: string;
    actors?: string[];
    targets: string[];
    options: Options;
    dice?: string;
    as_player?: boolean;
  }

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
    for_monsters: boolean;
    long: boolean;
  }

  interface ActionForm {
    id: string;
    label: string;
    help: string;
    group: string;
    actor: boolean;
    helper: boolean;
    targets: "none" | "one" | "many" | "everyone" | "any";
    whom: "foe" | "friend" | "anyone" | "selected" | "party" | "follower";
    mob: boolean;
    wields: boolean;
    options: OptionForm[];
  }

  type Chosen = { ruleset: string; addons: string[] };

  type RulesChoice = Choice & { text: string; group: string; has: string[]; takes: string[] };
  type AddonChoice = Choice & { text: string; decides: string[]; needs: string[] };

  interface OfRules extends Chosen {
    all_rulesets: RulesChoice[];
    all_addons: AddonChoice[];
    problem: string;
  }

  interface Table extends OfRules {
    cast: string;
    all_casts: Choice[];
    round: number;
    turn: string;
    is_ended: boolean;
    purposes: string[];
    refusal?: string;
    tokens: Seated[];
    cards: Card[];
    actions: ActionForm[];
  }

  type RuleFile = { name: string; kind: string; errors: string[]; notes: string[] };

  interface Rules extends OfRules, Editor.Contents {
    folder: string;
    files: RuleFile[];
    edition: string;
    credit: string;
  }

  type Share = { id: string; label: string; chance: number; words: string };
  type Prospects = { title: string; outcomes: Share[]; lasting: Share };

  interface Chart {
    id: string;
    name: string;
    dice: string;
    on: string[];
    house: boolean;
    rows: Share[];
    prospects: Prospects[];
    method: string;
    problem: string;
    damage?: number | null;
    notes?: string[];
    is_saved?: boolean;
  }

  type Corner = "first" | "second";
  type Duellist = { token: string; changes: Options; figure: Figure };

  interface Duel extends OfRules, Record<Corner, Duellist> {
    fight_on: boolean;
    all_tokens: Choice[];
    set_up: OptionForm[];
  }

  type Foes = { monster?: string; statblock?: string; count?: number };
  type Kind = { name: string; summary: string; notes: string[]; problem: string };

  /** The optional parts are absent while the rules cannot be used. */
  interface Encounter extends OfRules {
    other: OfRules | null;
    party: string;
    all_parties: (Choice & { chosen: Chosen | null })[];
    is_campaign: boolean;
    members?: Member[];
    left_out: string[];
    foes: Foes[];
    kinds?: Kind[];
    all_monsters?: Choice[];
    targeting: string;
    fight_on: boolean;
  }

  interface EncounterChart {
    share: number;
    chances: Share[];
    rounds: number | null;
    method: string;
    prospects: Prospects[];
    policy: string[];
    problem: string;
  }

  interface DuelChart {
    favourite: Share;
    endings: Share[];
    rounds: number | null;
    method: string;
    prospects: Prospects[];
    policy: string[];
    problem: string;
  }
}
