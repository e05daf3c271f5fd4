// Written by `npm run docs:api` from src/dialect/dialect.schema.json.

/** A statement of `load`. SQL with placeholders, several statements, or a form for each case. */
export type LoadForm =
  | string
  | null
  | string[]
  | {
      [k: string]: LoadForm;
    };

/** One SQL system, as source and as target. registerDialect also checks what a schema cannot, such as that the pivot names known types. */
export interface DialectDefinition {
  $schema?: string;
  name: string;
  /** The name for people. */
  title?: string;
  /** For people: a fact in this definition, then the address of the page that gives it. */
  references?: {
    [k: string]: string;
  };
  /** Other spellings of the name. */
  aliases?: string[];
  /** A registered dialect, to which this definition is applied as a JSON Merge Patch. */
  extends?: string;
  /** The vocabulary. In an extension, null removes a type. */
  types?: {
    [k: string]: TypeDefinition | null;
  };
  /** Array suffixes, wrappers and modifiers, tried in order. */
  patterns?: {
    match: string;
    array?: boolean;
    nullable?: boolean;
    unsigned?: boolean;
    sourceOnly?: boolean;
  }[];
  /** For each portable type, the types to try, narrowest first. */
  pivot?: {
    boolean?: string[] | null;
    integer?: string[] | null;
    decimal?: string[] | null;
    float?: string[] | null;
    string?: string[] | null;
    uuid?: string[] | null;
    binary?: string[] | null;
    date?: string[] | null;
    time?: string[] | null;
    timestamp?: string[] | null;
    timestamptz?: string[] | null;
    json?: string[] | null;
  };
  /** Source dialect, then source type, then the target type. */
  affinities?: {
    [k: string]: {
      [k: string]: string | null;
    } | null;
  } | null;
  /** Typed arrays and structs. */
  nesting?: {
    /** With {item}. */
    array?: string;
    /** With {fields}. */
    object?: string;
    /** With {name} and {type}. */
    field?: string;
    arraysInArrays?: boolean;
    nullItems?: boolean;
    nullArrays?: boolean;
    nullObjects?: boolean;
    notNullArrays?: boolean;
    plainFields?: boolean;
    maxDepth?: number;
  } | null;
  /** What a name may be, and how it is written. */
  identifiers?: {
    /** The opening and the closing character. */
    quotes?: string;
    quoteEscape?: 'double' | 'backslash';
    escapeBackslash?: boolean;
    /** How names without quotes fold. */
    unquoted?: 'keep' | 'lower' | 'upper';
    lowersQuoted?: 'none' | 'ascii' | 'unicode';
    ignoresCase?: 'none' | 'ascii' | 'unicode';
    characters?: 'any' | 'bmp' | 'letters' | 'word';
    /** With false, such a name needs quotes. */
    leadingUnderscore?: boolean;
    trailingSpace?: boolean;
    lengthUnit?: 'characters' | 'bytes' | 'utf16';
    columns?: NameLimits;
    tables?: NameLimits;
    /** What starts a variable in the system's shell, even inside a quoted name. */
    variableMarks?: string[];
    specialCharacters?: string;
    /** The words that need quotes, with spaces between. */
    reserved?: string;
  };
  /** Limits on a whole table. */
  limits?: {
    columns?: number;
    countsNestedColumns?: boolean;
    statementBytes?: number;
    rows?: {
      bytes: number;
      /** What a value stored outside the row leaves in it. */
      overflowBytes?: number;
      /** A column declared wider is stored outside the row. */
      inlineUpTo?: number;
      /** The values count, and not the declared widths. */
      checkedAtInsert?: boolean;
    }[];
  } | null;
  /** Statement forms, with no closing semicolon. An empty one does not exist. */
  statements?: {
    createTable?: string | null;
    notNull?: string | null;
    null?: string | null;
    nullableType?: string | null;
    specialNamesClause?: string | null;
    addColumn?: string | null;
    changeType?: string | null;
    dropNotNull?: string | null;
    beforeChangeType?: string | null;
    beforeSpecialNames?: string | null;
  };
  /** What limits the changes to a table that exists. */
  altering?: {
    /** What stops a change to another type. */
    retypeBlockedBy?: ('primaryKey' | 'uniqueKey' | 'default')[];
    /** What stops a change to the same type with other arguments. */
    resizeBlockedBy?: ('primaryKey' | 'uniqueKey' | 'default')[];
    /** A change resets a text column's collation unless it is restated. */
    needsCollation?: boolean;
    /** The start, with {table}, that alterations of one kind share as one statement. */
    joinsAfter?: string | null;
  };
  /** How text is written as a string. */
  literals?: {
    /** With {text}. Default: in single quotes. */
    form?: string | null;
    /** ASCII characters, and what is written for each. A single quote is doubled unless it is listed. */
    escapes?: {
      [k: string]: string;
    };
    /** What the system's shell would act on even inside a string. */
    forbidden?: string[];
  };
  /** Primary and unique keys. */
  keys?: {
    /** A line of the column list, with {columns}. */
    primary?: string | null;
    /** A line of the column list, with {columns}. */
    unique?: string | null;
    /** Default: true. */
    enforced?: boolean;
    /** A unique key takes only one row with NULL in it. */
    nullsAreEqual?: boolean;
    /** The portable or native types that a key cannot have. */
    excludes?: string[];
    /** Of the declared sizes of a key's columns together. */
    maxBytes?: number;
    /** Of one key. */
    maxColumns?: number;
  };
  /** Descriptions of a table and its columns. */
  comments?: {
    /** With {text}. */
    columnClause?: string | null;
    /** With {text}. It follows createTable. */
    tableClause?: string | null;
    /** With {text}, {table} and {column}, or those names as strings: {schemaText}, {tableText} and {columnText}. */
    columnStatement?: string | null;
    /** As columnStatement. */
    tableStatement?: string | null;
    /** The {schemaText} of a table whose name has one part. */
    defaultSchema?: string | null;
    /** A longer description is cut. */
    maxBytes?: number;
    characterSet?:
      | 'unicode'
      | 'bmp'
      | 'ascii'
      | 'iso-8859-1'
      | 'iso-8859-2'
      | 'iso-8859-15'
      | 'windows-1250'
      | 'windows-1251'
      | 'windows-1252';
  };
  /** Other clauses of a column. */
  clauses?: {
    /** A line of the column list, with {column} and {values}. */
    allowedValues?: string | null;
    /** With {name}. */
    characterSet?: string | null;
    /** With {name}. */
    collation?: string | null;
    /** A collation is named as a table is. */
    quotesCollation?: boolean;
    /** With {sql}. */
    default?: string | null;
    /** What makes a column number itself. */
    identity?: string | null;
    /** With {sql}. */
    onUpdate?: string | null;
  };
  /** The character sets that a column may have. */
  characterSets?: {
    /** The characters of each, by the dialect's own name. */
    names?: {
      [k: string]:
        | 'unicode'
        | 'bmp'
        | 'ascii'
        | 'iso-8859-1'
        | 'iso-8859-2'
        | 'iso-8859-15'
        | 'windows-1250'
        | 'windows-1251'
        | 'windows-1252';
    };
    /** What text is given when it is added to a described table. */
    forAddedColumns?: string | null;
  };
  /** The changes of type that can be made with rows in the table. */
  widenings?: {
    from: string;
    to: string;
    sameScale?: boolean;
    integerDigits?: number;
  }[];
  /** How describe reads the system's scripts and its catalogue. */
  describe?: {
    /** How a script is written. */
    syntax?: {
      /** Pairs of quotes for names, besides those of identifiers. */
      nameQuotes?: string;
      /** Quotes for text, besides '. */
      textQuotes?: string;
      /** What a bare name may hold besides letters, digits and _. */
      wordCharacters?: string;
      /** Marks besides --. */
      lineComments?: string[];
      /** A backslash escapes in text. */
      backslashEscapes?: boolean;
      /** Block comments nest. */
      nestedComments?: boolean;
      /** What is inside /*! * / is run. */
      conditionalComments?: boolean;
      /** $tag$ quotes text. */
      dollarQuotes?: boolean;
      /** Three quotes open a text. */
      tripleQuotes?: boolean;
      /** q'[...]' quotes text. */
      bracketQuotes?: boolean;
      /** Ends a statement when alone on its line. */
      batchSeparator?: string;
      /** The client's command that replaces the semicolon. */
      delimiterCommand?: string;
      /** Words that start a client's command of one line. */
      lineCommands?: string;
      /** Characters that start one. */
      commandMarks?: string;
      /** The line that ends the rows after COPY ... FROM stdin. */
      endOfRows?: string;
      /** Words that start a statement though the one before has no terminator. */
      statementWords?: string;
      /** Kinds of object whose body is passed over. */
      routines?: string;
      /** Words that start an index among a table's columns. */
      indexWords?: string;
      /** The words of the statement that sets the current schema. */
      setsSchema?: string;
      /** The procedure that describes a table or a column. */
      descriptionProcedure?: string;
      /** The procedure that defines an alias type. */
      typeProcedure?: string;
    };
    /** What a type's name or alias says beyond its entry in types. */
    types?: {
      [k: string]: {
        argument?: 'usual' | 'bytes' | 'bits' | 'binaryDigits' | 'roundedDigits';
        /** The argument when none is written; 0 for no limit. */
        implied?: number;
        counter?: 'readOnly' | 'writable';
        limits?: {
          integerDigits?: number;
          scale?: number;
          significantDigits?: number;
          maxBytes?: number;
          min?: number;
          max?: number;
        };
      } | null;
    };
    /** For a name that is no type, the first entry whose text it contains. */
    fallbacks?: {
      contains?: string;
      type: string;
    }[];
    /** A primary key of one column with exactly this type fills itself. */
    counterKeyType?: string;
    /** An INSERT may name an IDENTITY column. */
    writableIdentity?: boolean;
    /** Columns and tables have character sets, and a collation's name starts with one. */
    collationNamesCharacterSet?: boolean;
    /** The catalogue's fields that count bytes. */
    byteLengthFields?: string;
    /** The catalogue gives a constant default without quotes. */
    unquotedDefaults?: boolean;
    /** The catalogue calls a column unique only if it is a key by itself. */
    marksOnlySingleKeys?: boolean;
    /** A parameter's mark, in which {index} counts from 1. Default: ? */
    parameter?: string;
    /** The lines of the query that finds the tables. */
    tables?: string[];
    /** Queries to run for each table that was found. */
    eachTable?: string[][];
  };
  /** What the system's own bulk loader takes. A format that is left out is written with the defaults, and has no load statement. */
  loader?: {
    csv?: LoaderDefinition;
    jsonl?: LoaderDefinition;
  } | null;
  /** How load sends rows through a driver. A dialect without it is refused by load. */
  load?: {
    /** The most bytes in a batch of several rows. Default: 1048576. */
    batchBytes?: number;
    /** How the values in a batch are written. */
    spelling?: {
      /** NaN, Infinity and -Infinity. */
      nonFinite?: string[];
      /** Default: hex. */
      binary?: 'hex' | 'prefixed-hex' | 'escaped-bytes' | 'base64' | 'raw' | 'none';
      /** CSV: how native arrays and structs are written. Default: json. */
      nested?: 'json' | 'braces' | 'literals' | 'tuples' | 'none';
      /** Whether an instant ends in +00:00. Default: true. */
      writeOffset?: boolean;
      /** The longest row that the loader reads, with its line end. */
      maxRowBytes?: number;
      /** Every number is a string. */
      quoteNumbers?: boolean;
    };
    /** Words in an error by which the database itself refuses rows. */
    refusals?: string[];
    /** Words in an error after which the move may be tried again. */
    clashes?: string[];
    /** The {type} of a column that inspect gives none for. */
    unknownType?: string;
    /** SQL for one value of a row, for each portable type or for *. */
    values?: {
      [k: string]: string;
    };
    /** Placeholders with an entry for each of some columns. */
    lists?: {
      [k: string]: {
        of?: 'columns' | 'key' | 'updated' | 'ruled';
        each?: string;
        between?: string;
      };
    };
    /** Placeholders that stand for a piece of SQL. */
    parts?: {
      [k: string]: LoadForm;
    };
    statements?: {
      inspect?: LoadForm;
      create?: LoadForm;
      stage?: LoadForm;
      repeated?: LoadForm;
      taken?: LoadForm;
      tally?: LoadForm;
      move?: LoadForm;
      outcome?: LoadForm;
      orphan?: LoadForm;
      trial?: LoadForm;
      line?: LoadForm;
      drop?: LoadForm;
      insert?: LoadForm;
    };
  } | null;
}
/** One type of a dialect. A size whose placeholder is in sql is the largest argument. Any other is the type's own. */
export interface TypeDefinition {
  /** The portable type. */
  type?:
    | 'boolean'
    | 'integer'
    | 'decimal'
    | 'float'
    | 'string'
    | 'uuid'
    | 'binary'
    | 'date'
    | 'time'
    | 'timestamp'
    | 'timestamptz'
    | 'json'
    | 'object'
    | 'array';
  aliases?: string[];
  /** With {precision}, {scale}, {maxLength}, {fractionalDigits} or {zone}. Default: the key. */
  sql?: string;
  /** The arguments that the name alone implies. */
  bare?: {
    precision?: number;
    scale?: number;
    maxLength?: number;
    fractionalDigits?: number;
  };
  /** What it is beyond its portable type. */
  meaning?: string;
  bits?: number;
  unsigned?: boolean;
  precision?: number;
  scale?: number;
  integerDigits?: number;
  skipsPrecision?: number;
  maxLength?: number;
  lengthUnit?: 'characters' | 'bytes' | 'utf16';
  maxBytes?: number;
  maxIntegerDigits?: number;
  maxScale?: number;
  maxDepth?: number;
  fractionalDigits?: number;
  min?: string;
  max?: string;
  /** How the system's own exports write a binary value. */
  contentEncoding?: 'none' | 'base64' | 'hex' | 'latin1';
  rowBytes?: number;
  /** Runs before a column of this type is added. */
  beforeAlter?: string;
  traits?: (
    | 'noNaN'
    | 'noInfinity'
    | 'noSubnormal'
    | 'noNul'
    | 'emptyIsNull'
    | 'asciiOnly'
    | 'keepsOffset'
    | 'roundsNumbers'
    | 'objectsOnly'
    | 'noNull'
    | 'sourceOnly'
    | 'onRequest'
    | 'anyLength'
    | 'needsDialect'
  )[];
}
/** What the name of a column or a table may be. */
export interface NameLimits {
  maxLength?: number;
  forbiddenCharacters?: string;
  forbiddenNames?: string[];
  forbiddenPrefixes?: string[];
}
/** How the system's bulk loader takes one format. */
export interface LoaderDefinition {
  /** What runs the statements, if not any SQL client. */
  client?: string;
  /** With {table}, {columns}, {file}, {bufferBytes} and the name of each list. */
  statements?: string[];
  /** Comma-separated lists with an entry for each column: a template for each portable type or for *, with {name}, {type}, {definition}, {index} and {bytes}. A column with no template is left out, and `before` precedes a list that is not empty. */
  lists?: {
    [k: string]: {
      [k: string]: string;
    };
  };
  /** CSV: the unquoted text for NULL. Default: empty. */
  null?: string;
  /** CSV: the loader reads that text as NULL even in quotes. */
  quotedNull?: boolean;
  /** CSV: what stands for an empty text, where the loader reads two quotes as NULL. */
  empty?: string;
  /** CSV: ASCII characters in text, and what is written for each. */
  escapes?: {
    [k: string]: string;
  };
  /** CSV: true and false. */
  booleans?: string[];
  /** NaN, Infinity and -Infinity. */
  nonFinite?: string[];
  /** Default: hex. */
  binary?: 'hex' | 'prefixed-hex' | 'escaped-bytes' | 'base64' | 'raw' | 'none';
  /** CSV: how native arrays and structs are written. Default: json. */
  nested?: 'json' | 'braces' | 'literals' | 'tuples' | 'none';
  /** Whether an instant ends in +00:00. Default: true. */
  writeOffset?: boolean;
  /** JSONL: decimals, and integers past 64 bits, are strings. */
  quoteDecimals?: boolean;
  /** JSONL: the loader makes doubles of the numbers inside a JSON value. */
  roundsJsonNumbers?: boolean;
  /** The longest row that the loader reads, with its line end. */
  maxRowBytes?: number;
  /** CSV: the loader's client stops at a line that is just this, even inside quotes. */
  endOfData?: string;
  /** Portable types that the loader does not take in this format. */
  refuses?: string[];
  /** CSV: in a string type with no limit in bytes, the loader stores text of only spaces as NULL. */
  dropsBlankLongStrings?: boolean;
  /** CSV: the loader passes over a row in which every cell is empty. */
  dropsEmptyRows?: boolean;
  /** JSONL: NULL in a JSON type is written by leaving out its key. */
  omitJsonNulls?: boolean;
  /** JSONL: integers of more than 15 digits are strings. */
  quoteLongIntegers?: boolean;
}
