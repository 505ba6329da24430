export default { listsEffects: true };
