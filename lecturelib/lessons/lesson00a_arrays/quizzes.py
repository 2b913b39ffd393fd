"""The check that opens the lesson on arrays, and the quiz that closes it."""

from lecturelib.practice import Quiz

Quiz(
    "arrays_check",
    {
        "a = np.array([1, 2]) and b = np.array([3, 4]). What is np.sum(a * b ** 2)?": {
            "41": ("The power comes first: 1 × 9 + 2 × 16. You can skip “From a sum to a loop to one line”."),
            "73": "That squares the products, but only b is squared. Read “From a sum to a loop to one line”.",
            "121": "That squares the sum, but the square is inside it. Read “From a sum to a loop to one line”.",
            "75": "That multiplies two sums, but * pairs the entries first. Read “From a sum to a loop to one line”.",
        },
        "A has the shape (5, 3). What is the shape of A.mean(axis=0)?": {
            "(3,)": "Axis 0 is used up, which leaves one mean for each column. You can skip “Shapes and axes”.",
            "(5,)": "The axis that you name is the one that goes, not the one that stays. Read “Shapes and axes”.",
            "(1, 3)": "The axis stays, with length 1, only if you ask with keepdims=True. Read “Shapes and axes”.",
            "(5, 1)": "That is what axis=1 gives with keepdims=True. Read “Shapes and axes”.",
        },
        "a has the shape (4, 1), and b has the shape (4,). What does a - b give?": {
            "The shape (4, 4).": "Every entry of a meets every entry of b. You can skip “Broadcasting”.",
            "The shape (4, 1).": "A flat vector is treated as a row, not as a column. Read “Broadcasting”.",
            "The shape (4,).": "numpy does not flatten a. It stretches both arrays. Read “Broadcasting”.",
            "An error about their shapes.": "An error would be kinder, but these shapes fit. Read “Broadcasting”.",
        },
        "A has the shape (5, 3), and v has the shape (3,). Which of these equals A @ v?": {
            "(A * v).sum(axis=1)": "@ multiplies and then adds up each row. You can skip “Two kinds of product”.",
            "(A * v).sum(axis=0)": "That gives three numbers, and A @ v has five. Read “Two kinds of product”.",
            "A * v": "That keeps all fifteen products, and @ adds them up by rows. Read “Two kinds of product”.",
            "(A * v[:, None]).sum(axis=1)": "(5, 3) and (3, 1) do not fit together. Read “Two kinds of product”.",
        },
        "v has the shape (3,). Which of these does NOT have the shape (3, 3)?": {
            "v @ v.T": (
                ".T does nothing to a flat vector, so this is one number. You can skip “Building and joining arrays”."
            ),
            "np.diag(v)": "That is a 3 × 3 matrix with v on its diagonal. Read “Building and joining arrays”.",
            "np.outer(v, v)": "That is the 3 × 3 table of all products. Read “Building and joining arrays”.",
            "np.column_stack([v, v, v])": "That is three columns side by side. Read “Building and joining arrays”.",
        },
        "v is an array of many numbers. Which line picks those between 1 and 5?": {
            "v[(v > 1) & (v < 5)]": (
                "Each comparison has its own parentheses, and & joins them. You can skip “Masks and picking entries”."
            ),
            "v[(v > 1) and (v < 5)]": (
                "The word “and” needs one True or False on each side, so this is an error. "
                "Read “Masks and picking entries”, and then “Reading an error”."
            ),
            "v[v > 1 & v < 5]": (
                "Python works out 1 & v first, and the line ends in an error. "
                "Read “Masks and picking entries”, and then “Reading an error”."
            ),
            "v[1 < v < 5]": (
                "A chain of comparisons works on single numbers, and is an error here. "
                "Read “Masks and picking entries”, and then “Reading an error”."
            ),
        },
    },
    sections=[
        "From a sum to a loop to one line",
        "Shapes and axes",
        "Broadcasting",
        "Two kinds of product",
        "Building and joining arrays",
        "Masks and picking entries",
    ],
)

Quiz(
    "arrays",
    {
        "Why is a 3 × 3 table a poor test for code that works on rows?": {
            "Mixing up the axes raises no error.": (
                "Both axes have length 3, so the wrong one fits as well as the right one. "
                "Test with lengths that differ, such as 2 × 3."
            ),
            "numpy does not broadcast a square table.": "It does. The rule looks at lengths, and 3 fits 3.",
            "On a square table, * is the matrix product.": (
                "* is entry by entry on any array. On square tables it has the shape of @, with other numbers."
            ),
        },
        "Why does A - A.mean(axis=1) need keepdims=True, when A - A.mean(axis=0) does not?": {
            "A flat vector is lined up with the last axis.": (
                "So it acts as a row, with one number for each column. The means of the rows must stand as a column."
            ),
            "Without it, the means themselves come out wrong.": "The numbers are the same. Only their shape differs.",
            "Without it, numpy averages the whole table.": "That happens when you leave out the axis, not keepdims.",
        },
        "v is flat. Why does v.T not turn it into a column?": {
            "It has only one axis to reorder.": (
                ".T reverses the order of the axes, and one axis reversed is the same. v[:, None] adds a second."
            ),
            "A flat vector is a column already.": "A column has two axes, as in (3, 1). A flat vector has one.",
            "Only square arrays can be transposed.": "Any table can: the shape (2, 3) becomes (3, 2).",
        },
        "An error ends: could not be broadcast together with shapes (100,3) (100,). What is the likely cure?": {
            "Stand the vector up with [:, None].": (
                "It has one number for each of the 100 rows. As (100, 1), it is repeated across the three columns."
            ),
            "Transpose the vector by writing .T after it.": ".T leaves a flat vector as it is, and so the error too.",
            "Swap the two sides of the operation.": "Shapes are lined up from the right, whichever array comes first.",
        },
    },
    sections=["Broadcasting", "Broadcasting", "Two kinds of product", "Reading an error"],
)
