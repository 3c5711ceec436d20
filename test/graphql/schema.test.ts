import { getNullableType, isAbstractType, isEnumType, isListType, isObjectType } from 'graphql';
import { expect, test } from 'vitest';
import { schema } from '../../src/graphql/schema.ts';

const types = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith('__'));
const membersOf = (type) =>
  isEnumType(type) ? type.getValues() : Object.values(type.getFields?.() ?? {});

test('every type, field, argument and enum value has a description', () => {
  const members = types.flatMap(membersOf);
  const everything = [...types, ...members, ...members.flatMap(({ args }) => args ?? [])];
  expect(everything.length).toBeGreaterThan(200);
  expect(everything.filter(({ description }) => !description).map(String)).toEqual([]);
});

test('every list has a price, or the cost of an operation would miss it', () => {
  const lists = types
    .filter(isObjectType)
    .flatMap(membersOf)
    .filter(({ type }) => isListType(getNullableType(type)));
  expect(lists.length).toBeGreaterThan(5);
  expect(lists.filter(({ extensions }) => !extensions.price).map(String)).toEqual([]);
});

test('there is no interface or union, which plans cannot yet tell apart', () => {
  expect(types.filter(isAbstractType)).toEqual([]);
});
