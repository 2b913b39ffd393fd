"""The check that opens the toolkit of vectors and gradients, and the questions that close it."""

from lecturelib.practice import Quiz

Quiz(
    "vectors_check",
    {
        "u has length 1, v has length 5, and uᵀv = 3. How far is the tip of v from the line on which u lies?": {
            "4": "The shadow is 3 long, and 3² + 4² = 5². If that was a guess, read “Dot products”.",
            "2": "It is the squares of the lengths that add up, and not the lengths. Read “Dot products”.",
            "3": "That is how far v reaches along the line: its shadow. Read “Dot products”.",
            "That depends on the direction of u.": "Pythagoras settles it for any direction. Read “Dot products”.",
        },
        "The rows of X are the vectors x₁, x₂, x₃. What is XᵀX?": {
            "x₁x₁ᵀ + x₂x₂ᵀ + x₃x₃ᵀ": (
                "One outer product for each row. If that was a guess, read “A matrix product four ways”."
            ),
            "x₁ᵀx₁ + x₂ᵀx₂ + x₃ᵀx₃": (
                "That is one number, and XᵀX is a matrix. Read “Outer products” and “A matrix product four ways”."
            ),
            "The table of the dot products of every row with every row.": (
                "That is XXᵀ. XᵀX holds the dot products of the columns. Read “A matrix product four ways”."
            ),
        },
        "A is square, and Av = 0 for some v that is not all zeros. What must be true?": {
            "A has no inverse.": (
                "A sends both v and 0 to 0, and nothing can undo that. "
                "If that was a guess, read “Transposes and inverses”."
            ),
            "A has a column of zeros.": "Columns that are not zero can cancel. Read “Transposes and inverses”.",
            "Two columns of A are equal.": (
                "It is enough that one column is a mix of the others. Read “Transposes and inverses”."
            ),
        },
        "A is symmetric. What is the gradient of θᵀAθ + bᵀθ with respect to θ?": {
            "2Aθ + b": "Just like 2aθ + b for one weight. If that was a guess, read “Two rules for gradients”.",
            "Aθ + b": "θ appears twice in θᵀAθ, and each counts. Read “Two rules for gradients”.",
            "2Aθ + bᵀθ": "bᵀθ is a number, and its gradient is a vector. Read “Gradients” and the section after it.",
            "2θᵀAθ + b": "That adds a number to a vector. Read “Quadratic forms” and the two sections after it.",
        },
        "Let z = θᵀx. What is the gradient of sin z with respect to θ?": {
            "(cos z) x": "The outer derivative, times the gradient of z. If that was a guess, read “The chain rule”.",
            "(cos z) θ": "When one weight moves, z moves at the rate of that weight's feature. Read “The chain rule”.",
            "cos z": "That is one number, and a gradient has an entry for each weight. Read “The chain rule”.",
            "(cos z) θᵀx": "The second factor is the gradient of z, and not z itself. Read “The chain rule”.",
        },
        "X is any matrix. What is certain about the eigenvalues of (XᵀX + 2I)⁻¹?": {
            "They are positive, and at most ½.": (
                "XᵀX has eigenvalues γ ≥ 0, and these are 1/(γ + 2). "
                "If that was a guess, read “Eigenvectors” and “Semidefinite matrices”."
            ),
            "They are all at least ½.": "An inverse turns a large eigenvalue into a small one. Read “Eigenvectors”.",
            "Nothing: with negative entries in X, they can be negative.": (
                "XᵀX has no negative eigenvalue, whatever X holds. Read “Semidefinite matrices”."
            ),
        },
    },
    sections=[
        "Dot products",
        "A matrix product four ways",
        "Transposes and inverses",
        "Two rules for gradients",
        "The chain rule",
        "Semidefinite matrices",
    ],
)

Quiz(
    "vectors_and_gradients",
    {
        "Why does the gradient cross a contour at a right angle?": {
            "Along the contour f does not change, so the gradient casts no shadow on it.": (
                "The slope along u is uᵀ∇f, and a dot product of 0 means a right angle."
            ),
            "It points straight away from the bottom, and the contours go around the bottom.": (
                "On elliptical contours it seldom points straight away, and yet it crosses each at a right angle."
            ),
            "It does so only when the contours are circles.": "It does so on any smooth contour, as on our ellipses.",
        },
        "A weight affects f through three scores. Why are the three routes added?": {
            "A nudge moves all three scores, and their small effects on f add up.": (
                "Along one route the rates multiply. Side by side, the changes add."
            ),
            "Because f is the sum of its scores: for a product, the routes would be multiplied.": (
                "Our f was the product z₁z₂, and its two routes were still added: 8 + 9 = 17."
            ),
            "To get their average, once we divide by 3.": "Nothing is divided. Each route's change happens in full.",
        },
        "Why is it worth splitting a vector into pieces along the eigenvectors of A?": {
            "A multiplies each piece by a plain number.": (
                "So one problem about a matrix becomes several separate problems about single numbers."
            ),
            "A leaves each of the pieces exactly as it was.": (
                "A piece stays on its line, but it is multiplied by its eigenvalue."
            ),
            "The pieces all have the same length.": "The eigenvectors do. A piece is as long as the vector's shadow.",
        },
        "Why is XᵀX always semidefinite?": {
            "θᵀXᵀXθ is a squared length.": "It is ‖Xθ‖², and a sum of squares cannot be negative.",
            "None of its entries is negative.": (
                "Entries off the diagonal can be negative. And positive entries would not be enough: "
                "the rows (2, 3) and (3, 2) make a saddle."
            ),
            "Every symmetric matrix is semidefinite.": "The rows (2, 3) and (3, 2) are symmetric, and make a saddle.",
        },
    },
    sections=["Gradients", "The chain rule", "Eigenvectors", "Semidefinite matrices"],
)
