// The bridge's messages as the Foundry adapter spells them, and what this module adds to Foundry's types.

export {};

declare global {
  namespace Bridge {
    type Options = Record<string, string | number | boolean>;
    /** By action and option. */
    type Choices = Record<string, Record<string, { value: string; label: string }[]>>;
    type Fault = "version" | "unpaired" | "code" | "refused";

    interface Click {
      type: "click";
      id: string;
      action: string;
      user: string;
      gm: boolean;
      actor?: string;
      actors?: string[];
      item?: string;
      rolled?: boolean;
      targets?: string[];
      options?: Options;
      company?: string[];
      near?: string[];
      distances?: Record<string, number>;
      round?: string;
      dice?: string;
      secret?: boolean;
      automatic?: boolean;
      until?: number;
      at?: number;
      echo?: string;
    }

    interface Button {
      action: string;
      actor: string;
      targets: string[];
      options: Options;
    }

    interface Action {
      id: string;
      label: string;
      actor: boolean;
      help: string;
      helper: boolean;
      whom: "foe" | "friend" | "anyone" | "selected" | "party" | "follower";
      unpicked: "" | "nobody" | "fight" | "world";
      narrows: number;
      aimed: boolean;
      mob: boolean;
      wields: boolean;
      ranged: boolean;
      targets: "none" | "one" | "many" | "any" | "everyone";
      gm_only: boolean;
      asks: boolean;
      by_actor: boolean;
      gm_form: string;
      monster_form: string;
      player_form: string;
    }

    interface MacroSource {
      _id: string;
      name: string;
      img: string;
      command: string;
      gm_only: boolean;
      common: boolean;
    }

    /** What every page needs to know, kept in a world setting because players never reach the bridge. */
    interface Catalogue {
      actions: Action[];
      macros: MacroSource[];
      homes: Record<string, string[]>;
      /** These two are absent until the bridge has been reached by this version of the module. */
      weapons?: { types: string[]; where: Record<string, boolean | string[]>; damage: string };
      damage_types?: string[];
    }

    interface Welcome {
      type: "welcome";
      key: string;
      bridge: string;
      ruleset: string;
      profile: string;
      edition: string;
      summary: string;
      choose_form: string;
      question_form: string;
      save: string;
      catalogue: Catalogue;
      reading: Pick<Read, "paths" | "extra">;
      choices: Choices;
    }

    interface Read {
      type: "read";
      id: string;
      tokens: string[];
      paths: string[];
      extra: {
        actor?: string[];
        item?: string[];
        item_types?: string[];
        named?: string[];
        of_named?: string[];
      } | null;
    }

    interface Operation {
      kind: string;
      token: string;
      key: string;
      expect: unknown;
      value: any;
      checked: boolean;
    }

    interface Effect {
      _id: string;
      name: string;
      img: string;
      description: string;
      shown: boolean;
      secret?: boolean;
      ticks: boolean;
      adds: Record<string, number>;
    }

    interface Post {
      _id: string;
      content: string;
      /** The GMs' wording, where the content is the players'. */
      gm?: string;
      rolls: object[];
      speaker: string;
      user: string;
      /** Who sees it besides the GMs. Null is everyone. */
      readers: string[] | null;
      blind: boolean;
      buttons: Button[];
      question: string;
    }

    interface Apply {
      type: "apply";
      id: string;
      operations: Operation[];
      posts: Post[];
      struck: string[];
      closed: string[];
      save: string;
    }

    interface Failure {
      type: "failure";
      fault: Fault;
      text: string;
    }

    type Ending = Welcome | Failure | { type: "idle"; edition: string };
    type Reply = Ending | Read | Apply;
  }

  interface SettingConfig {
    "trollbridge.catalogue": string;
    "trollbridge.keys": Record<string, string>;
    "trollbridge.latestTime": number;
    "trollbridge.port": number;
    "trollbridge.sheetDamage": string;
    "trollbridge.missed": string;
    "trollbridge.save": string;
    "trollbridge.world": string;
  }

  interface FlagConfig {
    ActiveEffect: { trollbridge: { wound: string; ticks: boolean } };
    Actor: { trollbridge: { record: string; weapon: string; fell: string } };
    ChatMessage: {
      trollbridge: {
        gm: string;
        buttons: Bridge.Button[];
        question: string;
        thrown: boolean;
        closed: boolean;
        undone: boolean;
      };
    };
    Combat: { trollbridge: { ordered: boolean } };
    Macro: { trollbridge: { command: string } };
    User: { trollbridge: { hotbar: boolean; connected: boolean } };
  }
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      diceSoNiceMessageProcessed: (id: string, interception: { willTrigger3DRoll: boolean }) => void;
      "dnd5e.calculateDamage": (actor: Actor, parts: any[], options: object) => void;
      "dnd5e.preApplyDamage": (actor: Actor, amount: number, updates: any, options: object) => boolean;
    }
  }
}
