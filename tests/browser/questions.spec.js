import { fixture, expect, test } from "./viewer.js";

const give = (page, names) =>
  page.setInputFiles(
    "input[type=file]",
    names.map((name) => ({ name, buffer: fixture(`directx/${name}`), mimeType: "application/octet-stream" })),
  );
const report = (page) => page.getByRole("region", { name: "Report" });

test("ticked stages are wired together, and a fault leads to its bytes", async ({ page, viewer }) => {
  await give(page, ["link.vs_5_0.dxbc", "link.good.ps_5_0.dxbc", "link.bad.ps_5_0.dxbc"]);
  await viewer.ready("link.vs_5_0.dxbc");
  await page.locator(".tick").nth(0).click();
  await page.locator(".tick").nth(1).click();
  await page.getByRole("button", { name: "Link", exact: true }).click();
  await expect(report(page).getByRole("status")).toHaveText("They fit together");
  await expect(page.locator(".board").first().locator("path")).toHaveCount(3);

  await page.locator(".tick").nth(1).click();
  await page.locator(".tick").nth(2).click();
  await page.getByRole("button", { name: "Link", exact: true }).click();
  await expect(page.locator(".pin.faulty b")).toHaveText(["TEXCOORD0", "NORMAL0", "TANGENT0"]);
  await page.locator('[data-finding="link/type"]').click();
  await viewer.ready("link.bad.ps_5_0.dxbc");
  await expect(viewer.selectedRow).toContainText("uint");
});

test("a root signature's gaps are drawn", async ({ page, viewer }) => {
  await give(page, ["uncovered.ps_5_1.dxbc", "uncovered.1_1.rts0"]);
  await viewer.ready("uncovered.ps_5_1.dxbc");
  await page.getByRole("button", { name: "Link", exact: true }).click();
  await expect(page.locator(".pin.faulty b")).toHaveText(["layers", "detail", "counts", "Camera"]);
  await page.getByRole("button", { name: "Close" }).click();
  await expect(report(page)).toHaveCount(0);
});

test("two shaders are compared, and a changed line opens in the code", async ({ page, viewer }) => {
  await give(page, ["link.good.ps_5_0.dxbc", "link.bad.ps_5_0.dxbc"]);
  await viewer.ready("link.good.ps_5_0.dxbc");
  await page.getByRole("button", { name: "Compare" }).click();
  await expect(page.locator(".change", { hasText: "input TEXCOORD0" })).toContainText(/float.*uint/);
  await page.locator(".added", { hasText: "dp3" }).click();
  await viewer.ready("link.bad.ps_5_0.dxbc");
  await expect(viewer.code.locator('[aria-selected="true"]')).toContainText("dp3");
});
