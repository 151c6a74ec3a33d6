export const VALID_SELECTORS = String.raw`
  *
  a , b>c ~ d+e
  my-element#id.a.b
  .md\:flex.w-1\/2
  #\31 23 a
  .--x._y.é.日本
  [a][b=c][d = "e]" i][f|='g\''][h~=i]
  [href^="//x.example/?a=1#2"]
  [data-x="{{a}} != “b”"]
  *|a
  :root > :is(a, b):where(.c):not(d e, [f])
  li:has(> a, + b):nth-child(2n + 1 of .x):nth-last-of-type(-n+3)
  li:nth-child(2):not(:nth-child(odd))
  input:checked:user-valid:placeholder-shown:-webkit-autofill
  dialog:modal:open :lang(en):dir(rtl):state(busy)
  :scope > a
  a /* note */ b
  a:HOVER`
  .trim()
  .split(/\n\s*/);

export const INVALID_SELECTORS = String.raw`
  a >
  > a
  a,,b
  a > > b
  a < b
  a >> b
  a[
  a[b=1]
  a[href=/x]
  a[b=c d]
  a[b!="c"]
  [a]b
  #1a
  .2xl
  a..b
  a.
  .md:flex
  .w-1/2
  a:contains("b")
  a:has-text("b")
  a:visible
  a:not(:eq(1))
  a:nth-child(x)
  a:nth-child
  a:not(> b)
  a)
  //div[@id="a"]
  text=Save
  @click
  1a`
  .trim()
  .split(/\n\s*/);
