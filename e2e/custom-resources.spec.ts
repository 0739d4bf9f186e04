import { expect, test } from './support/designer.ts';

const WIDGET = `apiVersion: example.com/v1
kind: Widget
metadata:
  name: w
spec:
  size: 3 # small
`;

const DEFINITION = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer}
                color: {type: string, enum: [Red, Blue], default: Red}
              x-kubernetes-validations:
                - {rule: self.size < 10, fieldPath: .size, message: Keep it <b>under</b> ten.}
`;

test('a definition gives its kind a form and rules, and only then loads their code', async ({
  designer,
}) => {
  const { page, form, problems } = designer;
  const loaded: string[] = [];
  page.context().on('request', (request) => {
    if (!request.serviceWorker()) loaded.push(request.url());
  });
  const loadedCel = () => loaded.some((url) => url.includes('/engine-'));

  await designer.open(WIDGET);
  await expect(problems).toContainText('add its CustomResourceDefinition');
  expect(loadedCel()).toBe(false);

  await designer.open(DEFINITION, 'definition.yaml');
  await designer.select('Widget w');
  const color = form.getByRole('combobox', { name: 'Color' });
  await expect(color).toContainText('Red (default)');
  await color.selectOption('Blue');
  await form.getByRole('textbox', { name: 'Size' }).fill('12');

  await designer.expectText().toBe(WIDGET.replace('3 # small\n', '12 # small\n  color: Blue\n'));
  await expect(problems).toContainText('Keep it <b>under</b> ten.');
  expect(loadedCel()).toBe(true);

  // By itself the Widget would read unchecked, which must not show even for a frame.
  await designer.type(['Control+End'], '#');
  await designer.saved();
  await page.workers()[0].evaluate(() => void (self.postMessage = () => {}));
  await page.keyboard.type(' note');
  await designer.saved();
  await designer.expectMarked('error').toEqual(['12']);
  await designer.expectMarked('unchecked').toEqual([]);
});
