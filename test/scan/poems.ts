/** Shakespeare, Sonnet 116. */
export const SONNET = `Let me not to the marriage of true minds
Admit impediments. Love is not love
Which alters when it alteration finds,
Or bends with the remover to remove:
O no! it is an ever-fixèd mark
That looks on tempests and is never shaken;
It is the star to every wand'ring bark,
Whose worth's unknown, although his height be taken.
Love's not Time's fool, though rosy lips and cheeks
Within his bending sickle's compass come;
Love alters not with his brief hours and weeks,
But bears it out even to the edge of doom.
If this be error and upon me prov'd,
I never writ, nor no man ever lov'd.`;

/** Edward Lear. */
export const LIMERICK = `There was an Old Man with a beard,
Who said, "It is just as I feared!
Two Owls and a Hen,
Four Larks and a Wren,
Have all built their nests in my beard!"`;

/** Emily Dickinson. */
export const BALLAD = `Because I could not stop for Death –
He kindly stopped for me –
The Carriage held but just Ourselves –
And Immortality.`;

const RHYMES = [
  "night light sight white bright flight height",
  "day way bay spray clay play",
  "tree sea key knee",
  "moon tune noon",
  "hill mill rill",
  "stone throne bone",
  "ground sound",
  "king ring",
];

/** Iambic pentameter in a scheme; a space starts a new stanza. */
export function pentameters(letters: string): string {
  const families = RHYMES.map((family) => family.split(" "));
  const line = (letter: string) =>
    `I walked alone and thought about the ${families[letter.charCodeAt(0) - 65].shift()}`;
  return letters
    .split(" ")
    .map((stanza) => Array.from(stanza, line).join("\n"))
    .join("\n\n");
}
