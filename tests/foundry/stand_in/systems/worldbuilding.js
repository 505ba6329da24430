// Simple Worldbuilding: health, and whatever attributes the GM makes.

export default {
  bar: "health",
  actors: {
    character: {
      health: { value: 10, min: 0, max: 10 },
      power: { value: 5, min: 0, max: 5 },
      attributes: {},
    },
  },
  items: { item: { quantity: 1, attributes: {} } },
};
