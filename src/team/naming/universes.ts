/** The universes that Squad can cast from, each with its names in the order in which they are given out. */
const UNIVERSES: Record<string, string> = {
  'The Usual Suspects': 'Keaton Fenster Hockney McManus Verbal Kobayashi Kujan Redfoot Edie',
  'Reservoir Dogs': 'White Orange Blonde Pink Blue Brown Cabot Eddie',
  Alien: 'Dallas Ripley Lambert Kane Ash Parker Brett Bishop Hicks Vasquez',
  "Ocean's Eleven":
    'Danny Rusty Linus Basher Livingston Virgil Turk Saul Reuben Yen Frank Tess Benedict Isabel',
  'Arrested Development': 'Michael Gob Buster Lindsay Tobias Lucille Maeby George Oscar Barry Kitty Annyong',
  'Star Wars': 'Leia Luke Han Chewie Lando Yoda Kenobi Wedge Ackbar Ahsoka Rey Finn',
  'The Matrix': 'Neo Trinity Morpheus Tank Dozer Switch Apoc Mouse Niobe Seraph',
  Firefly: 'Mal Zoe Wash Kaylee Jayne Inara Simon River Book Badger',
  'The Goonies': 'Mikey Mouth Chunk Brand Andy Stef Sloth Rosalita',
  'The Simpsons': 'Lisa Marge Homer Bart Maggie Ned Moe Milhouse Frink Smithers Lenny Carl Skinner Edna',
  'Breaking Bad': 'Walt Jesse Skyler Hank Marie Gus Mike Gale Lydia Huell',
  Lost: 'Jack Kate Locke Sawyer Hurley Sayid Jin Claire Charlie Desmond Juliet Ben Rose Miles',
  'Marvel Cinematic Universe':
    'Fury Stark Rogers Romanoff Banner Thor Barton Shuri Wanda Strange Carol Groot Gamora Loki',
  'DC Universe': 'Bruce Clark Diana Lois Alfred Barbara Hal Arthur Victor Zatanna Kara Dinah',
  Birds: 'Wren Finch Heron Lark Kestrel Plover Swift Tern Oriole Merlin Avocet Dunlin',
  Trees: 'Alder Birch Cedar Hazel Juniper Larch Maple Rowan Aspen Willow Linden Spruce',
};

export const UNIVERSE_NAMES = Object.keys(UNIVERSES);

export function sameUniverse(a: string, b: string): boolean {
  const bare = (name: string): string => name.toLowerCase().replace(/^the |[^\p{L}\p{N}]/gu, '');
  return bare(a) === bare(b);
}

export function namesIn(universe: string): string[] {
  const known = UNIVERSE_NAMES.find((name) => sameUniverse(name, universe));
  return known ? UNIVERSES[known]!.split(' ') : [];
}
