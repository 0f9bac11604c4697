// Times a click until the frame after the chart has changed, inside the page, so that the driver's delays do not count.
window.chartValues = (field) => {
  const charts = [...document.querySelectorAll(".js-plotly-plot")];
  const drawn = charts.filter((chart) => chart.querySelector(field === "z" ? ".choroplethlocation" : ".point"));
  return drawn.flatMap((chart) => chart._fullData ?? []).flatMap((trace) => Array.from(trace[field] ?? []));
};

window.timeNextClick = (field) => {
  const painted = () =>
    [...document.querySelectorAll(field === "z" ? ".choroplethlocation" : ".js-plotly-plot .point")]
      .map((mark) => (field === "z" ? mark.style.fill || mark.getAttribute("fill") : mark.getAttribute("transform")))
      .join();
  const frame = () => new Promise(requestAnimationFrame);
  const [marks, values] = [painted(), chartValues(field).join()];
  window.clickSeconds = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("The chart did not change within 20 s.")), 20000);
    const time = async (click) => {
      do await frame();
      while (["", values].includes(chartValues(field).join()) || ["", marks].includes(painted()));
      await frame();
      resolve((performance.now() - click.timeStamp) / 1000);
    };
    document.addEventListener("pointerup", time, { once: true, capture: true });
  });
};
