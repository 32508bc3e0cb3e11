// What each application does with the package. It gives "truncated, High tide is at 14:05., ok".
const TURN = `<dial>
  <dial-execute id="look" yield="look:done"><step env="tides">Brest</step></dial-execute>
  <dial-inform observe="look:done">High tide is at {{look.output}}.</dial-inform>
</dial>`;

export async function job(Compiler) {
  const compiler = new Compiler({ envs: { tides: "Gives today's high tide for a port" } });
  const said = compiler.check(TURN.slice(0, 70)).diagnostics.map(({ code }) => code);
  const turn = await compiler.run(TURN, {
    show: (task) => void said.push(task.text),
    allow: ["tides"],
    executors: { tides: async () => "14:05" },
  });
  return [...said, turn.status].join(", ");
}
